// The walls of a flat cave as polygons.
#pragma once

#include <array>
#include <vector>

#include "kernels/bit_grid.hpp"

namespace doline {

/// The corners of a closed polygon, as x and y in cells from the cave's top left. The wall lies on its right, with y
/// pointing down. So an outline goes clockwise round a wall, and the other way round a hole in one.
using Outline = std::vector<std::array<double, 2>>;

/// A hexagon is 1 wide and 1 high here, and its rows are 3/4 apart, as in Tiled. Walls that meet only at a corner get
/// an outline each.
[[nodiscard]] std::vector<Outline> trace_outlines(const BitGrid& grid, bool hex);

}  // namespace doline
