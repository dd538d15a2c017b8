#include "cave/sweep/fills.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cave/cave.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {
namespace {

double wall_share_at(Recipe recipe, double fill, const Context& context) {
  context.stop_if_cancelled();
  recipe.fill = fill;
  return static_cast<double>(tally(make_cave(recipe, context), context.isa).walls) /
         static_cast<double>(recipe.size.cells());
}

}  // namespace

double fill_for_wall_share(Recipe recipe, double share, const Context& context) {
  if (recipe.window || recipe.size.cells() > 1 << 22) {
    recipe.size = {2048, 2048};
    recipe.edge = Edge::wrap;
    recipe.window.reset();
  }
  constexpr int million = 1'000'000;
  const auto excess = [&](int millionths) {
    return wall_share_at(recipe, millionths / double{million}, context) - share;
  };
  // The share need not rise with the fill, so a coarse search comes before the bisection.
  int low = 0;
  const double at_zero = excess(low);
  if (at_zero == 0) return 0;
  const auto crossed = [&](int millionths) { return excess(millionths) * at_zero <= 0; };
  int high = low;
  do {
    low = std::exchange(high, high + million / 40);
    if (high > million)
      refuse(
          "`wall_share`: no fill gives {} with this rule and these steps; doline sweep shows which shares it can give",
          share);
  } while (!crossed(high));
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    if (crossed(middle)) {
      high = middle;
    } else {
      low = middle;
    }
  }
  return (std::abs(excess(low)) < std::abs(excess(high)) ? low : high) / double{million};
}

std::vector<Interval> interesting_fills(Recipe recipe, Isa isa) {
  recipe = {.size = {256, 256},
            .stages = stages_between(recipe, 0, std::min<std::int64_t>(recipe.total_steps(), 100)),
            .edge = Edge::wrap};
  if (recipe.stages.empty()) recipe.stages = {{life, 0}};
  std::vector<CurvePoint> points;
  for (int percent = 0; percent <= 100; ++percent)
    points.push_back({percent / 100.0, {wall_share_at(recipe, percent / 100.0, {.isa = isa})}});
  return find_intervals(points, {});
}

}  // namespace doline
