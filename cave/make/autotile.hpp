// Choosing each wall's tile by its neighbours, so that walls get their edges and corners.
#pragma once

#include <array>
#include <vector>

#include "kernels/bit_grid.hpp"

namespace doline {

/// A set of 16 tiles looks at a wall's four sides. A set of 47 also looks at each corner that lies between two walls.
///
/// A tile's mask has a bit for each such neighbour that is wall: 1 for the one above, and then clockwise, so 2 is the
/// upper right and 4 the right. The tiles are numbered in the order of their masks, and the floor's comes last.
class Autotiles {
 public:
  /// Throws InputError unless it is 16 or 47.
  explicit Autotiles(int walls);

  [[nodiscard]] const std::vector<std::uint8_t>& masks() const { return masks_; }
  [[nodiscard]] int floor_tile() const { return static_cast<int>(masks_.size()); }
  [[nodiscard]] int tile_at(const BitGrid& grid, Point cell, Edge edge) const;

 private:
  std::vector<std::uint8_t> masks_;
  std::array<std::uint8_t, 256> tiles_{};  ///< By the mask of all eight neighbours.
};

}  // namespace doline
