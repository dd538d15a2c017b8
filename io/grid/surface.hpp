// The surface between a cave's wall and its floor, as a mesh of four-sided faces.
#pragma once

#include <array>
#include <vector>

#include "kernels/bit_grid.hpp"

namespace doline {

/// Cell (x, y, z) is the cube from there to (x + 1, y + 1, z + 1).
struct Surface {
  using Vector = std::array<float, 3>;

  std::vector<Vector> corners;
  std::vector<Vector> normals;  ///< At each corner, of length 1, out of the wall.
  /// The corners of each face. By the right hand's rule they too point out of the wall.
  std::vector<std::array<std::uint32_t, 4>> faces;
};

/// The faces of the cubes, merged into rectangles. It is closed: `walled` tells whether what lies beyond the grid is
/// wall. Throws Unsupported if it outgrows the memory.
[[nodiscard]] Surface blocky_surface(const BitGrid& grid, bool walled);

/// The same faces unmerged, with each corner drawn towards its neighbours by up to half a cell.
[[nodiscard]] Surface smooth_surface(const BitGrid& grid, bool walled);

}  // namespace doline
