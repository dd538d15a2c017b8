// The cells of a grid, and which of them are neighbours.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kernels/geometry.hpp"

namespace doline {

enum class Neighborhood : std::uint8_t {
  moore,        ///< The square or the cube around a cell.
  von_neumann,  ///< The cells that share a side or a face with it; with a radius, the diamond.
  hex,          ///< Odd rows lie half a cell to the right of even ones.
};

inline constexpr int max_radius = 16;

/// By default it is the classic one: squares, each with the 8 neighbours that touch it.
class Lattice {
 public:
  constexpr Lattice() = default;

  /// A radius above 1 is only for flat squares, and hexagons are flat. `check` tells.
  constexpr explicit Lattice(Neighborhood neighborhood, int radius = 1, int dimensions = 2)
      : neighborhood_(neighborhood), radius_(static_cast<std::uint8_t>(radius)), is_3d_(dimensions == 3) {}

  [[nodiscard]] constexpr Neighborhood neighborhood() const { return neighborhood_; }

  /// How many cells away a neighbour may lie along one axis.
  [[nodiscard]] constexpr int radius() const { return radius_; }
  [[nodiscard]] constexpr int dimensions() const { return is_3d_ ? 3 : 2; }

  [[nodiscard]] constexpr bool is_classic() const { return *this == Lattice(); }
  [[nodiscard]] constexpr bool is_3d() const { return is_3d_; }
  [[nodiscard]] constexpr bool is_hex() const { return neighborhood_ == Neighborhood::hex; }
  [[nodiscard]] constexpr bool is_wide() const { return radius_ > 1; }

  /// A cell is not its own neighbour.
  [[nodiscard]] constexpr int neighbours() const {
    if (is_hex()) return 6;
    if (neighborhood_ == Neighborhood::von_neumann) return is_3d_ ? 6 : 2 * radius_ * (radius_ + 1);
    return is_3d_ ? 26 : 4 * radius_ * (radius_ + 1);
  }

  /// From a cell in an even or an odd row to each of them.
  [[nodiscard]] std::vector<Point> offsets(bool odd_row = false) const;

  friend constexpr bool operator==(Lattice, Lattice) = default;

 private:
  Neighborhood neighborhood_ = Neighborhood::moore;
  std::uint8_t radius_ = 1;
  bool is_3d_ = false;
};

/// Throws InputError if doline has no such lattice.
void check(Lattice lattice);

/// As the setting spells it: "moore", "von-neumann" or "hex".
[[nodiscard]] std::string to_string(Neighborhood neighborhood);

/// As "hexagons" or "cubes with 26 neighbours".
[[nodiscard]] std::string to_string(Lattice lattice);

}  // namespace doline
