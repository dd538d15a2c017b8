// The cells of a grid, and which of them are neighbours.
#pragma once

#include <cstdint>

namespace doline {

/// The only lattice is the square one in two dimensions, on which a cell has the 8 neighbours that touch it.
class Lattice {
 public:
  /// How many cells away a neighbour may lie along one axis.
  [[nodiscard]] constexpr int radius() const { return radius_; }

  /// A cell is not its own neighbour.
  [[nodiscard]] constexpr int neighbours() const { return (2 * radius_ + 1) * (2 * radius_ + 1) - 1; }

  friend constexpr bool operator==(Lattice, Lattice) = default;

 private:
  std::uint8_t radius_ = 1;
};

}  // namespace doline
