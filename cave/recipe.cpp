#include "cave/recipe.hpp"

#include <algorithm>
#include <memory>

#include "kernels/base/refuse.hpp"
#include "kernels/base/setting.hpp"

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

void apply_preset(Recipe& recipe, std::string_view name) {
  struct Preset {
    std::vector<Stage> stages;
    double fill;
    Edge edge = Edge::wall;
  };
  const Rule majority = threshold_rule(4, 4);
  const std::vector<Preset> presets{{{{majority, 4, 2}, {majority, 3}}, 0.40}, {{{majority, 4}}, 0.50, Edge::open},
                                    {{{threshold_rule(3, 4), 7}}, 0.40},       {{{threshold_rule(2, 4), 7}}, 0.35},
                                    {{{threshold_rule(3, 6), 7}}, 0.52},       {{{threshold_rule(5, 6), 7}}, 0.75}};
  const Preset& preset =
      presets[parse_choice(name, {"roguebasin", "rotjs", "classic-3-4", "classic-2-4", "classic-3-6", "classic-5-6"})];
  recipe.stages = preset.stages;
  recipe.fill = preset.fill;
  recipe.edge = preset.edge;
}

Setting stage_setting(Recipe& recipe) {
  return {"stage", "'RULE xSTEPS [sparse=N]'",
          "A stage of a longer recipe, in place of `rule` and `steps`. With sparse=N a cell also becomes wall when its "
          "5x5 without the corners has at most N walls. May repeat",
          [&recipe, given = std::make_shared<std::vector<Stage>>()](std::string_view text) {
            given->push_back(parse_stage(text));
            if (given->size() > 256) refuse("a recipe has from 1 to 256 stages");
            recipe.stages = *given;
          },
          [&] {
            std::vector<std::string> texts(recipe.is_plain() ? 0 : recipe.stages.size());
            for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = to_string(recipe.stages[i]);
            return Value(texts);
          }};
}

Stage& only_stage(Recipe& recipe) {
  if (!recipe.is_plain()) refuse("this recipe has its rules and steps in stages; change those with `stage`");
  return recipe.stages.front();
}

}  // namespace

Stage parse_stage(std::string_view text) {
  const std::string lowered = lower(text);
  const std::size_t times = lowered.find('x');
  const std::size_t sparse = lowered.find("sparse");
  const std::size_t equals = lowered.find('=', sparse);
  if (times >= sparse || (sparse != std::string::npos && equals == std::string::npos)) {
    refuse("{} is not a stage; write a rule and its steps, as '4,4 x3' or '4,4 x4 sparse=2'", in_quotes(text));
  }
  return {parse_rule(text.substr(0, times)),
          parse_integer(text.substr(times + 1, sparse - times - 1), 0, max_stage_steps),
          sparse == std::string::npos ? -1 : static_cast<int>(parse_integer(text.substr(equals + 1), 0, 21))};
}

std::string to_string(const Stage& stage) {
  return fmt::format("{} x{}{}", to_string(stage.rule), stage.steps,
                     stage.sparse < 0 ? "" : fmt::format(" sparse={}", stage.sparse));
}

std::int64_t Recipe::total_steps() const {
  if (settles()) return max_steps;
  std::int64_t total = 0;
  for (const Stage& stage : stages) total += stage.steps;
  return total;
}

Setting edge_setting(Edge& edge) {
  return choice_setting("edge", edge, {"wall", "open", "wrap"},
                        "Cells outside the grid are wall, or floor, or the grid is a torus");
}

Setting preset_setting(Recipe& recipe) {
  return {"preset",
          "NAME",
          "A known recipe, which other flags may change: roguebasin, rotjs, classic-3-4, classic-2-4, classic-3-6 or "
          "classic-5-6",
          [&](std::string_view text) { apply_preset(recipe, text); },
          [] { return Value(); },
          nullptr,
          true};
}

Settings settings_of(Recipe& recipe) {
  return {
      {"size", "WxH", "Width and height in cells, or N for a square",
       [&](std::string_view text) { recipe.size = parse_extent(text); }, [&] { return Value(to_string(recipe.size)); },
       [&] { check_extent(recipe.size); }},
      preset_setting(recipe),
      stage_setting(recipe),
      {"rule", "RULE",
       "D,B: a wall stays with at least D wall neighbours, and a floor becomes wall with more than B (not \"at least "
       "B\"), so 3,4 is B5678/S345678. Also (3,4,0.4) with the fill, B3/S23, 23/3 or life",
       [&](std::string_view text) {
         const RuleAndFill parsed = parse_rule_and_fill(text);
         only_stage(recipe).rule = parsed.rule;
         recipe.fill = parsed.fill.value_or(recipe.fill);
       },
       [&] { return recipe.is_plain() ? Value(to_string(recipe.stages.front().rule)) : Value(); }},
      share_setting("fill", recipe.fill, "The chance that a cell starts as wall, as 0.4 or 40%"),
      {"steps", "N|settle", "Steps to run; settle stops at the first step that equals one of the two before it",
       [&](std::string_view text) { only_stage(recipe).steps = parse_steps(text); },
       [&] {
         return !recipe.is_plain() ? Value() : recipe.settles() ? Value("settle") : Value(recipe.stages.front().steps);
       }},
      integer_setting("max_steps", recipe.max_steps, 0, max_stage_steps, "Where `steps=settle` gives up"),
      edge_setting(recipe.edge),
      {"window", "X,Y", "Make the part of the seed's endless cave that starts here; windows join without a seam",
       [&](std::string_view text) { recipe.window = parse_point(text, max_window); },
       [&] { return recipe.window ? Value(to_string(*recipe.window)) : Value(); },
       [&] { check_point(recipe.window.value_or(Point()), max_window); }},
      seed_setting(recipe.seed),
  };
}

Record record_of(Recipe recipe) {
  Record record = store(settings_of(recipe));
  std::erase_if(record, [&](const auto& entry) {
    return (entry.first == "edge" && recipe.window) || (entry.first == "max_steps" && !recipe.settles());
  });
  return record;
}

void check(Recipe recipe) {
  if (recipe.stages.empty() || recipe.stages.size() > 256) refuse("a recipe has from 1 to 256 stages");
  for (const Stage& stage : recipe.stages) {
    if ((stage.rule.birth | stage.rule.survival) > 0x1ff) refuse("`rule`: a cell has at most 8 neighbours");
    if (stage.steps == settle && !recipe.is_plain())
      refuse("only a recipe of one stage, with no sparse limit, can settle");
    if (stage.sparse < -1 || stage.sparse > 21) refuse("`stage`: the 5x5 without its corners has 21 cells");
    if (stage.steps < settle || stage.steps > max_stage_steps) refuse("`steps`: {} is out of range", stage.steps);
  }
  check_ranges(settings_of(recipe));
  if (recipe.total_steps() > max_stage_steps) refuse("`stage`: the stages have over 1e15 steps in all; give fewer");
  if (recipe.window && recipe.settles()) {
    refuse("`window` excludes `steps=settle`, since an endless cave has no last change; give a number of steps");
  }
}

std::vector<Stage> stages_between(const Recipe& recipe, std::int64_t done, std::int64_t count) {
  std::vector<Stage> result;
  for (Stage stage : recipe.stages) {
    const std::int64_t length = recipe.settles() ? done + count : stage.steps;
    stage.steps = std::min(count, length - done);
    done = std::max<std::int64_t>(done - length, 0);
    if (stage.steps <= 0) continue;
    count -= stage.steps;
    result.push_back(stage);
  }
  return result;
}

}  // namespace doline
