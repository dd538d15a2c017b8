// What is summed over the cells of a region. It is plain data, so kernels take it too.
#pragma once

#include <cstdint>

namespace doline {

__extension__ using Uint128 = unsigned __int128;

/// The sums are whole numbers, so they are the same in whatever order a region's pieces are joined. They wrap on
/// overflow, which takes a region whose cells times its coordinates pass 2^63.
struct Region {
  std::int64_t size = 0;
  std::uint64_t sum_x = 0;
  std::uint64_t sum_y = 0;
  std::uint64_t sum_z = 0;
  Uint128 sum_of_squares = 0;  ///< Of the cells' distances from the origin.
  std::uint8_t sides = 0;      ///< 1 if it has a cell in the first column, plus 2 if it has one in the last.
  bool wraps = false;          ///< It closes on itself round a torus, so it cannot be unwrapped.
};

}  // namespace doline
