#include "cave/recipe.hpp"

#include <algorithm>

#include "kernels/refuse.hpp"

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

}  // namespace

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

Settings settings_of(Recipe& recipe) {
  return {
      {"size", "WxH", "Width and height in cells, or N for a square",
       [&](std::string_view text) { recipe.size = parse_extent(text); }, [&] { return Value(to_string(recipe.size)); }},
      {"rule", "RULE",
       "D,B: a wall stays with at least D wall neighbours, and a floor becomes wall with more than B (not \"at least "
       "B\"), so 3,4 is B5678/S345678. Also (3,4,0.4) with the fill, B3/S23, 23/3 or life",
       [&](std::string_view text) {
         const RuleAndFill parsed = parse_rule_and_fill(text);
         recipe.stages.front().rule = parsed.rule;
         recipe.fill = parsed.fill.value_or(recipe.fill);
       },
       [&] { return Value(to_string(recipe.stages.front().rule)); }},
      share_setting("fill", recipe.fill, "The chance that a cell starts as wall, as 0.4 or 40%"),
      {"steps", "N|settle", "Steps to run; settle stops at the first step that equals one of the two before it",
       [&](std::string_view text) { recipe.stages.front().steps = parse_steps(text); },
       [&] { return recipe.settles() ? Value("settle") : Value(recipe.stages.front().steps); }},
      integer_setting("max_steps", recipe.max_steps, 0, max_stage_steps, "Where --steps settle gives up"),
      edge_setting(recipe.edge),
      {"window", "X,Y", "Make the part of the seed's endless cave that starts here; windows join without a seam",
       [&](std::string_view text) { recipe.window = parse_point(text, max_window); },
       [&] { return recipe.window ? Value(to_string(*recipe.window)) : Value(); }},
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
    if ((stage.rule.birth | stage.rule.survival) > 0x1ff) refuse("--rule: a cell has at most 8 neighbours");
    if (stage.steps == settle && recipe.stages.size() > 1) refuse("only a recipe of one stage can settle");
    if (stage.steps < settle || stage.steps > max_stage_steps) refuse("--steps: {} is out of range", stage.steps);
  }
  check_ranges(settings_of(recipe));
  if (recipe.window && recipe.settles()) {
    refuse("--window excludes --steps settle, since an endless cave has no last change; give a number of steps");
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
