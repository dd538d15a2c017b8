#include "cave/settings/recipe_settings.hpp"

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::int64_t max_window = std::int64_t{1} << 62;

std::int64_t parse_steps(std::string_view text) {
  if (lower(trim(text)) == "settle") return settle;
  try {
    return parse_integer(text, 0, max_stage_steps);
  } catch (const InputError&) {
    refuse("{} is not a number of steps; write 0 to 1e15, or settle", in_quotes(text));
  }
}

Setting stage_setting(Recipe& recipe) {
  const auto add = [&recipe](std::string_view text) {
    recipe.stages.push_back(parse_stage(text));
    if (recipe.stages.size() > max_stages) refuse("a recipe has from 1 to {} stages", max_stages);
  };
  const auto texts = [&recipe] {
    std::vector<std::string> stages(recipe.is_plain() ? 0 : recipe.stages.size());
    for (std::size_t i = 0; i < stages.size(); ++i) stages[i] = to_string(recipe.stages[i]);
    return Value(stages);
  };
  return Setting{.name = key::stage,
                 .type = ValueType::text,
                 .placeholder = std::string(stage_placeholder),
                 .help =
                     "A stage of a longer recipe, in place of `rule` and `steps`. With sparse=N a cell also becomes "
                     "wall when its 5x5 without the corners has at most N walls. May repeat",
                 .set = add,
                 .get = texts,
                 .clear = [&recipe] { recipe.stages.clear(); }}
      .instead_of({key::rule}, std::string(stages_have_their_own));
}

Setting rule_setting(Recipe& recipe) {
  const auto set = [&recipe](std::string_view text) {
    const RuleAndFill parsed = parse_rule_and_fill(text);
    if (!recipe.is_plain()) recipe.stages = {Stage()};  // A preset's stages give way.
    recipe.stages.front().rule = parsed.rule;
    recipe.fill = parsed.fill.value_or(recipe.fill);
  };
  return Setting{key::rule,
                 ValueType::rule,
                 "RULE",
                 "D,B: a wall stays with at least D wall neighbours, and a floor becomes wall with more than B (not "
                 "\"at least B\"), so 3,4 is B5678/S345678. Also (3,4,0.4) with the fill, B3/S23, 23/3 or life",
                 set,
                 [&recipe] { return recipe.is_plain() ? Value(to_string(recipe.stages.front().rule)) : Value(); }}
      .common();
}

Setting steps_setting(Recipe& recipe) {
  const auto get = [&recipe] {
    if (!recipe.is_plain()) return Value();
    return recipe.settles() ? Value("settle") : Value(recipe.stages.front().steps);
  };
  return Setting{.name = key::steps,
                 .type = ValueType::integer,
                 .placeholder = "N|settle",
                 .help = "Steps to run in all; settle stops at the first step that equals one of the two before it",
                 .set = [&recipe](std::string_view text) { recipe.stages.front().steps = parse_steps(text); },
                 .get = get,
                 .words = {"settle"}}
      .common()
      .may_change_on_resume()
      .not_with({key::stage}, stages_have_their_own)
      .only_if([&recipe] { return recipe.is_plain(); }, {key::stage},
               "does not apply to a recipe that has its rules and steps in stages; change those with `stage`");
}

}  // namespace

Setting edge_setting(Edge& edge) {
  return choice_setting(key::edge, edge, {"wall", "open", "wrap"},
                        "Cells outside the grid are wall, or floor, or the grid is a torus");
}

Setting recipe_preset_setting(std::string help, std::function<void(const Recipe&)> apply) {
  const auto choose = [apply = std::move(apply)](std::size_t choice) {
    const Rule majority = threshold_rule(4, 4);
    const std::vector<Recipe> presets{{.stages = {{majority, 4, 2}, {majority, 3}}, .fill = 0.40},
                                      {.stages = {{majority, 4}}, .fill = 0.50, .edge = Edge::open},
                                      {.stages = {{threshold_rule(3, 4), 7}}, .fill = 0.40},
                                      {.stages = {{threshold_rule(2, 4), 7}}, .fill = 0.35},
                                      {.stages = {{threshold_rule(3, 6), 7}}, .fill = 0.52},
                                      {.stages = {{threshold_rule(5, 6), 7}}, .fill = 0.75}};
    apply(presets.at(choice));
  };
  return preset_setting(key::preset,
                        {"roguebasin", "rotjs", "classic-3-4", "classic-2-4", "classic-3-6", "classic-5-6"},
                        std::move(help), choose);
}

Settings settings_of(Recipe& recipe) {
  const auto use_preset = [&recipe](const Recipe& preset) {
    recipe.stages = preset.stages;
    recipe.fill = preset.fill;
    recipe.edge = preset.edge;
  };
  return in_group(
      recipe_group,
      {
          size_setting(key::size, recipe.size, check_extent, "Width and height in cells, or N for a square").common(),
          recipe_preset_setting("A known recipe, which other flags may change", use_preset),
          stage_setting(recipe),
          rule_setting(recipe),
          share_setting(key::fill, recipe.fill, "The chance that a cell starts as wall, as 0.4 or 40%").common(),
          steps_setting(recipe),
          integer_setting(key::max_steps, recipe.max_steps, 0, max_stage_steps, "Where `steps=settle` gives up")
              .only_if([&recipe] { return recipe.settles(); }, {key::steps, key::stage}, "needs `steps=settle`"),
          edge_setting(recipe.edge),
          point_setting(key::window, "X,Y", recipe.window, max_window,
                        "Make the part of the seed's endless cave that starts here; windows join without a seam")
              .instead_of({key::edge}, "a window is cut from an endless cave"),
          seed_setting(recipe.seed),
      });
}

Record record_of(Recipe recipe) {
  Settings settings = settings_of(recipe);
  if (recipe.window) settings = without(std::move(settings), {key::edge});
  if (!recipe.settles()) settings = without(std::move(settings), {key::max_steps});
  return store(settings);
}

}  // namespace doline
