#include "cave/regions/places.hpp"

#include <algorithm>

#include "cave/pins.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline {
namespace {

/// Wall where the cell or the one a step away is wall. The grid shrinks by that step.
BitGrid wall_in_either(const BitGrid& grid, Point step) {
  const Extent size{grid.width() - step.x, grid.size().height - step.y, grid.size().depth - step.z};
  BitGrid either = grid.cropped({{}, size});
  Pins{grid.cropped({step, size})}.apply(either);
  stop_if_interrupted();
  return either;
}

}  // namespace

/// The span that is covered doubles each time.
BitGrid places_in(BitGrid grid, Extent box) {
  for (std::int64_t span = 1; span < box.width; span *= 2)
    grid = wall_in_either(grid, {std::min(span, box.width - span)});
  for (std::int64_t span = 1; span < box.height; span *= 2)
    grid = wall_in_either(grid, {0, std::min(span, box.height - span)});
  for (std::int64_t span = 1; span < box.depth; span *= 2)
    grid = wall_in_either(grid, {0, 0, std::min(span, box.depth - span)});
  return grid;
}

BitGrid with_rim(BitGrid pinned, const BitGrid& grid) {
  if (pinned.empty()) pinned = BitGrid(grid.size());
  const auto [width, height, depth] = grid.size();
  for (const Area& side : {Area{{}, {width, 1}}, Area{{0, height - 1}, {width, 1}}, Area{{}, {1, height}},
                           Area{{width - 1, 0}, {1, height}}}) {
    for (std::int64_t i = 0; i < side.size.cells(); ++i) {
      const Point cell = side.corner + Point{i % side.size.width, i / side.size.width};
      if (grid.wall(cell)) pinned.set(cell, true);
    }
  }
  return pinned;
}

}  // namespace doline
