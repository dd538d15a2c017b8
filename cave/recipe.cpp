#include "cave/recipe.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "cave/settings/recipe_settings.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

Stage parse_stage(std::string_view text, Lattice lattice) {
  const std::string lowered = lower(text);
  const std::size_t times = lowered.find('x');
  const std::size_t sparse = lowered.find("sparse");
  const std::size_t equals = lowered.find('=', sparse);
  if (times >= sparse || (sparse != std::string::npos && equals == std::string::npos)) {
    refuse("{} is not a stage; write a rule and its steps, as '4,4 x3' or '4,4 x4 sparse=2'", in_quotes(text));
  }
  return {parse_rule(text.substr(0, times), lattice),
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

Recipe usual_recipe(Lattice lattice) {
  if (lattice.is_classic()) return {};
  const Extent size = lattice.is_3d() ? Extent{128, 128, 128} : Recipe().size;
  const auto recipe = [&](int limit, double fill) {
    return Recipe{size, {{threshold_rule(limit, limit, lattice)}}, fill};
  };
  // Among so few neighbours a majority freezes at once into speckle, so here walls grow from a thin start.
  if (lattice.neighborhood() == Neighborhood::von_neumann && !lattice.is_wide())
    return lattice.is_3d() ? recipe(2, 0.26) : recipe(1, 0.145);
  // A cell follows the majority, counting itself. The more neighbours vote, the nearer the fill must be to a half.
  return recipe(lattice.neighbours() / 2,
                lattice.is_3d() ? 0.51 : std::round(1000 * (0.5 - 0.12 / std::sqrt(lattice.neighbours()))) / 1000);
}

void check_steps(Recipe recipe) {
  if (recipe.stages.empty() || recipe.stages.size() > max_stages)
    refuse("a recipe has from 1 to {} stages", max_stages);
  for (const Stage& stage : recipe.stages) {
    if (stage.steps == settle && !recipe.is_plain())
      refuse("a recipe can settle only if it has one stage and no sparse limit");
    if (stage.sparse < -1 || stage.sparse > 21)
      refuse("`stage`: a sparse limit is at most 21, the number of cells in a 5x5 square without its corners");
    if (stage.steps < settle || stage.steps > max_stage_steps) refuse("`steps`: {} is out of range", stage.steps);
  }
  check_ranges(settings_of(recipe));
  if (recipe.total_steps() > max_stage_steps) refuse("`stage`: the stages have over 1e15 steps in total; give fewer");
  if (recipe.window && recipe.settles()) {
    refuse(
        "`window` cannot be used with `steps=settle`, since an infinite cave never stops changing everywhere; give a "
        "number of steps");
  }
}

void check_window(Point corner, Lattice lattice) {
  if (corner.z != 0 && !lattice.is_3d()) refuse("`window`: a flat cave has no Z; write X,Y");
  if (corner.y % 2 != 0 && lattice.is_hex()) refuse("`window`: on hexagons odd rows are shifted, so Y must be even");
}

void check(Recipe recipe) {
  check_steps(recipe);
  const Lattice lattice = recipe.lattice();
  check(lattice);
  for (const auto& [rule, steps, sparse] : recipe.stages) {
    if (rule.lattice != lattice)
      refuse("`stage`: {} is for {}, but the first is for {}; use one lattice", to_string(rule),
             to_string(rule.lattice), to_string(lattice));
    const int most = lattice.is_wide() ? std::max(rule.wide_birth.most, rule.wide_survival.most)
                                       : static_cast<int>(std::bit_width(rule.birth | rule.survival)) - 1;
    if (most > lattice.neighbours()) refuse("`rule`: a cell has at most {} neighbours", lattice.neighbours());
    if (sparse >= 0 && !lattice.is_classic()) refuse("`stage`: a sparse limit is only for {}", to_string(Lattice()));
  }
  if (lattice.is_3d() != recipe.size.is_3d()) {
    refuse("the rule {} is for {}, but the cave is {}; give a `size` with {} dimensions, or another `rule`",
           to_string(recipe.stages[0].rule), to_string(lattice), to_string(recipe.size), lattice.dimensions());
  }
  if (recipe.window) check_window(*recipe.window, lattice);
  if (lattice.is_hex() && !recipe.window && recipe.edge == Edge::wrap && recipe.size.height % 2 != 0)
    refuse("a torus of hexagons needs an even height, not {}, since odd rows are shifted; change `size` or `edge`",
           recipe.size.height);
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
