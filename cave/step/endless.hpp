// A pattern on an endless floor. Its grid holds its walls and a margin, and moves and grows with them.
#pragma once

#include "cave/recipe.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

/// Both are in the coordinates of the pattern's file.
struct Endless {
  Point position;  ///< Of the grid's top left.
  Area box;        ///< What the file showed. The last grid holds this too.
};

/// The smallest area that holds both. An empty area holds nothing.
[[nodiscard]] Area enclosing(Area a, Area b);

/// The area; on hexagons with one more row above it, if its first is an odd one.
[[nodiscard]] Area aligned_to(Lattice lattice, Area area);

/// The smallest area that holds the walls. It is empty if there are none.
[[nodiscard]] Area area_of_walls(const BitGrid& grid);

/// Whether floor that is far from any wall stays floor. Under B0 or a sparse limit it does not.
[[nodiscard]] bool keeps_empty_floor(const Recipe& recipe);

/// The steps for which no wall can leave the grid.
[[nodiscard]] std::int64_t clearance(const BitGrid& grid);

/// The walls of a grid whose top left is at `position`, on a grid of another area, which must hold them all.
[[nodiscard]] BitGrid reframed(const BitGrid& grid, Point position, Area area);

/// The smallest area that holds the walls and the box. Throws Unsupported if a grid of it would not fit in memory.
[[nodiscard]] Area fitting_area(const BitGrid& grid, const Endless& place);

/// The walls with a margin to grow into. Throws Unsupported if that cannot be stepped in memory.
[[nodiscard]] Area roomy_area(const BitGrid& grid, const Endless& place);

}  // namespace doline
