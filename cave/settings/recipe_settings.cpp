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

/// `written` may be null, here and below.
Setting stage_setting(Recipe& recipe, WrittenRecipe* written) {
  const auto add = [&recipe, written](std::string_view text) {
    const bool waits = written != nullptr && rule_in_stage(text) != text;
    recipe.stages.push_back(
        parse_stage(text, waits ? parse_on_any_lattice(rule_in_stage(text)).rule.lattice : Lattice()));
    if (waits) written->choice.rules.emplace_back(rule_in_stage(text));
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
                 .clear =
                     [&recipe, written] {
                       recipe.stages.clear();
                       if (written != nullptr) written->choice.rules.clear();
                     }}
      .instead_of({key::rule}, std::string(stages_have_their_own));
}

Setting rule_setting(Recipe& recipe, WrittenRecipe* written) {
  const auto set = [&recipe, written](std::string_view text) {
    const RuleAndFill parsed = written != nullptr ? parse_on_any_lattice(text) : parse_rule_and_fill(text);
    if (written != nullptr) {
      written->choice.rules = {std::string(text)};
      written->has_fill = written->has_fill || parsed.fill;
    }
    if (!recipe.is_plain()) recipe.stages = {Stage()};  // A preset's stages give way.
    recipe.stages.front().rule = parsed.rule;
    recipe.fill = parsed.fill.value_or(recipe.fill);
  };
  return Setting{key::rule,
                 ValueType::rule,
                 "RULE",
                 "D,B: a wall stays with at least D wall neighbours, and a floor becomes wall with more than B (not "
                 "\"at least B\"), so 3,4 is B5678/S345678. Also (3,4,0.4) with the fill, B3/S23, 23/3, life, or "
                 "Golly's notation for another lattice, as B245/S3H or 3D13..26/14..26",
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
                 .help = "The total number of steps; settle stops at the first step that repeats an earlier one",
                 .set = [&recipe](std::string_view text) { recipe.stages.front().steps = parse_steps(text); },
                 .get = get,
                 .words = {"settle"}}
      .common()
      .may_change_on_resume()
      .not_with({key::stage}, stages_have_their_own)
      .only_if([&recipe] { return recipe.is_plain(); }, {key::stage},
               "does not apply to a recipe that is given in stages; set its rules and steps with `stage`");
}

}  // namespace

Setting edge_setting(Edge& edge) {
  return choice_setting(key::edge, edge, {"wall", "open", "wrap"},
                        "Cells outside the grid are wall, or floor, or the grid is a torus");
}

Setting max_period_setting(int& max_period, std::function<bool()> settles) {
  return integer_setting(key::max_period, max_period, 2, 1'000'000, "The longest cycle that `steps=settle` finds")
      .only_if(std::move(settles), {key::steps, key::stage}, "needs `steps=settle`")
      .formerly(std::int64_t{2});
}

Setting recipe_preset_setting(std::string help, std::function<void(const Recipe&)> apply) {
  const auto choose = [apply = std::move(apply)](std::size_t choice) {
    const Rule majority = threshold_rule(4, 4);
    const std::vector<Recipe> presets{{.stages = {{majority, 4, 2}, {majority, 3}}, .fill = 0.40},
                                      {.stages = {{majority, 4}}, .fill = 0.50, .edge = Edge::open},
                                      {.stages = {{threshold_rule(3, 4), 7}}, .fill = 0.40},
                                      {.stages = {{threshold_rule(2, 4), 7}}, .fill = 0.35},
                                      {.stages = {{threshold_rule(3, 6), 7}}, .fill = 0.52},
                                      {.stages = {{threshold_rule(5, 6), 7}}, .fill = 0.75},
                                      usual_recipe(Lattice(Neighborhood::hex)),
                                      usual_recipe(Lattice(Neighborhood::von_neumann)),
                                      usual_recipe(Lattice(Neighborhood::moore, 5)),
                                      usual_recipe(Lattice(Neighborhood::moore, 1, 3))};
    apply(presets.at(choice));
  };
  return preset_setting(key::preset,
                        {"roguebasin", "rotjs", "classic-3-4", "classic-2-4", "classic-3-6", "classic-5-6", "hex",
                         "von-neumann", "smooth", "3d"},
                        std::move(help), choose);
}

namespace {

Setting cave_size_setting(Recipe& recipe, WrittenRecipe* written) {
  Setting size = size_setting(key::size, recipe.size, check_extent,
                              "Width and height in cells, N for a square, or WxHxD for a cave in three dimensions");
  size.set = [&recipe, written](std::string_view text) {
    recipe.size = parse_extent(text, 3);
    if (written != nullptr) written->choice.dimensions = recipe.size.is_3d() ? 3 : 2;
  };
  return std::move(size).common();
}

Setting fill_setting(Recipe& recipe, WrittenRecipe* written) {
  Setting fill = share_setting(key::fill, recipe.fill, "The probability that a cell starts as wall, as 0.4 or 40%");
  fill.set = [set = fill.set, written](std::string_view text) {
    set(text);
    if (written != nullptr) written->has_fill = true;
  };
  return std::move(fill).common();
}

Setting window_setting(Recipe& recipe) {
  Setting window = point_setting(
      key::window, "X,Y[,Z]", recipe.window, max_window,
      "Make the part of the seed's infinite cave whose top left cell is here; windows join without a seam. With "
      "`input`, cut that part out of the file");
  window.set = [&recipe](std::string_view text) { recipe.window = parse_point(text, max_window, 3); };
  return std::move(window).instead_of({key::edge}, "a window is cut from a larger cave");
}

Settings recipe_settings(Recipe& recipe, WrittenRecipe* written) {
  const auto use_preset = [&recipe, written](const Recipe& preset) {
    if (written != nullptr) {
      written->choice.rules.clear();
      written->has_preset = written->has_fill = true;
    }
    recipe.stages = preset.stages;
    recipe.fill = preset.fill;
    recipe.edge = preset.edge;
  };
  return in_group(recipe_group, {
                                    cave_size_setting(recipe, written),
                                    recipe_preset_setting("A known recipe, which other flags may change", use_preset),
                                    stage_setting(recipe, written),
                                    rule_setting(recipe, written),
                                    fill_setting(recipe, written),
                                    steps_setting(recipe),
                                    integer_setting(key::max_steps, recipe.max_steps, 0, max_stage_steps,
                                                    "The most steps that `steps=settle` runs")
                                        .only_if([&recipe] { return recipe.settles(); }, {key::steps, key::stage},
                                                 "needs `steps=settle`"),
                                    max_period_setting(recipe.max_period, [&recipe] { return recipe.settles(); }),
                                    edge_setting(recipe.edge),
                                    window_setting(recipe),
                                    seed_setting(recipe.seed),
                                });
}

}  // namespace

Settings settings_of(Recipe& recipe) { return recipe_settings(recipe, nullptr); }

Settings settings_of(Recipe& recipe, WrittenRecipe& written) {
  return recipe_settings(recipe, &written) +
         in_group(recipe_group, lattice_settings(written.choice.neighborhood, written.choice.radius));
}

void bind_lattice(Recipe& recipe, const WrittenRecipe& written, std::optional<Lattice> otherwise) {
  const std::vector<std::string>& rules = written.choice.rules;
  const Lattice lattice = written.choice.lattice(otherwise.value_or(rules.empty() ? recipe.lattice() : Lattice()));
  const Recipe usual = usual_recipe(lattice);
  for (std::size_t i = 0; i < rules.size(); ++i)
    recipe.stages.at(i).rule = blame(named(recipe.is_plain() ? key::rule : key::stage),
                                     [&] { return parse_rule_and_fill(rules[i], lattice).rule; });
  if (rules.empty() && recipe.lattice() != lattice) {
    if (written.has_preset)
      refuse("this `preset` is for {}, but the cave has {}; leave it out, or give a `rule`",
             to_string(recipe.lattice()), to_string(lattice));
    recipe.stages = {{usual.stages[0].rule, recipe.stages[0].steps}};
  }
  if (lattice.is_classic()) return;
  if (!written.has_fill) recipe.fill = usual.fill;
  if (!written.choice.dimensions && lattice.is_3d() && !recipe.size.is_3d()) recipe.size = usual.size;
}

Record record_of(Recipe recipe) {
  Settings settings = settings_of(recipe);
  if (recipe.window) settings = without(std::move(settings), {key::edge});
  if (!recipe.settles()) settings = without(std::move(settings), {key::max_steps, key::max_period});
  return store(settings);
}

}  // namespace doline
