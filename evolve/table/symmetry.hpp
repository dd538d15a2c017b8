// The mirrors and turns of a board. Number 0 leaves it as it is.
#pragma once

#include <utility>

#include "kernels/geometry.hpp"

namespace doline {

/// Gravity leaves only the mirror from left to right.
[[nodiscard]] inline int symmetry_count(Extent board, bool gravity) {
  return gravity ? 2 : board.width == board.height ? 8 : 4;
}

/// The bits of `symmetry` mirror x, mirror y, and swap the two.
[[nodiscard]] inline int image_of(Point cell, int symmetry, Extent board) {
  if ((symmetry & 1) != 0) cell.x = board.width - 1 - cell.x;
  if ((symmetry & 2) != 0) cell.y = board.height - 1 - cell.y;
  if ((symmetry & 4) != 0) std::swap(cell.x, cell.y);
  return static_cast<int>(cell.y * board.width + cell.x);
}

}  // namespace doline
