// The measures of a cave. docs/caves.md defines them.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/bit_grid.hpp"
#include "kernels/isa.hpp"

namespace doline {

struct Components {
  std::int64_t count = 0;
  std::int64_t largest = 0;
  std::uint64_t squares = 0;                 ///< The sum of the squared sizes; exact up to 2^32 cells.
  std::array<std::int64_t, 63> histogram{};  ///< Entry k counts the sizes from 2^k up to 2^(k+1).
  bool spans = false;                        ///< One touches both the left and the right column.

  void add(std::int64_t size);
  Components& operator+=(const Components& other);
  friend bool operator==(const Components&, const Components&) = default;
};

struct Measures {
  Components regions{};  ///< Of floor. Their `spans` crosses no edge, even on a torus.
  std::int64_t islands = 0;
  std::int64_t perimeter = 0;  ///< In three dimensions, the surface area.
  /// The mean size of the region that holds a random floor cell, leaving out the largest; 0 if there is no other.
  double mean_region = 0;
  /// The root of the mean squared distance between two cells of one region, in cells. It leaves out the largest region,
  /// and any that closes on itself round a torus.
  double correlation_length = 0;

  friend bool operator==(const Measures&, const Measures&) = default;
};

/// Floor is 4-connected and wall 8-connected, or with 8 the other way round. With 6, a flat grid is taken for
/// hexagons. In three dimensions the two numbers are 6 and 26, for which 4 and 8 also stand. Throws InputError for any
/// other connectivity, a grid that is empty or wider than 2^28 cells, or one on those lattices of over 2^31 cells.
[[nodiscard]] Measures measure(const BitGrid& grid, bool wrap, int connectivity = 4, Isa isa = best_isa());

}  // namespace doline
