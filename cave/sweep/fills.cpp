#include "cave/sweep/fills.hpp"

#include <algorithm>
#include <cmath>

#include "cave/step/backend.hpp"

namespace doline {
std::vector<Interval> interesting_fills(Recipe recipe, const Context& context) {
  const Rule rule = recipe.stages[0].rule;
  const std::int64_t longest = recipe.size.is_3d() ? 48 : 256;
  const Extent sample_size{longest, longest, recipe.size.is_3d() ? longest : 0};
  const Extent clipped{std::min(recipe.size.width, longest), std::min(recipe.size.height, longest),
                       std::min(recipe.size.depth, longest)};
  const bool endless = recipe.window || clipped == sample_size;
  recipe = {.size = endless ? sample_size : clipped,
            .stages = stages_between(recipe, 0, std::min<std::int64_t>(recipe.total_steps(), 100)),
            .edge = endless ? Edge::wrap : recipe.edge,
            .seed = endless ? 0 : recipe.seed};
  if (recipe.stages.empty()) recipe.stages = {{rule, 0}};
  const std::int64_t cells = recipe.size.cells();
  const std::int64_t samples = std::clamp<std::int64_t>(sample_size.cells() / cells, 1, 32);

  // A small cave is often all wall or all floor where the mean is in the band. Such a fill ends an interval.
  const bool small = cells < 4096;
  std::vector<std::vector<CurvePoint>> stretches(1);
  for (int percent = 0; percent <= 100; ++percent) {
    std::int64_t walls = 0;
    std::int64_t blank = 0;
    Recipe sample = recipe;
    sample.fill = percent / 100.0;
    for (std::int64_t i = 0; i < samples; ++i, ++sample.seed) {
      context.stop_if_cancelled();
      const std::int64_t own = backend_of(context).count(sample, context).walls;
      walls += own;
      if (own == 0 || own == cells) blank += i == 0 ? samples : 1;  // The first is the user's own.
    }
    if (small && 16 * blank >= samples) {
      stretches.emplace_back();
    } else {
      stretches.back().push_back(
          {percent / 100.0, {static_cast<double>(walls) / static_cast<double>(samples * cells)}});
    }
  }
  std::vector<Interval> intervals;
  for (const std::vector<CurvePoint>& points : stretches) {
    if (!points.empty()) std::ranges::copy(find_intervals(points, {}, samples), std::back_inserter(intervals));
  }
  return intervals;
}

}  // namespace doline
