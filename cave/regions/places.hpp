// Where a box of cells fits.
//
// A *place* is where the box's top left corner is. The places at which it covers only floor make a grid of their own,
// in which a step is a move of the box.
#pragma once

#include "kernels/bit_grid.hpp"

namespace doline {

/// A cell for each place, which is wall if the box covers any wall there. The box must fit in the grid.
[[nodiscard]] BitGrid places_in(BitGrid grid, Extent box);

/// The pinned wall, which may be empty, and the wall among the outermost cells of a flat grid.
[[nodiscard]] BitGrid with_rim(BitGrid pinned, const BitGrid& grid);

}  // namespace doline
