#include "cave/recipe.hpp"

#include <algorithm>

#include "cave/settings/recipe_settings.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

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

void check(Recipe recipe) {
  if (recipe.stages.empty() || recipe.stages.size() > max_stages)
    refuse("a recipe has from 1 to {} stages", max_stages);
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
