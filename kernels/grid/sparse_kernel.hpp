// The radius-2 count: the 21 cells of the 5x5 without its corners, in the layout of tile_kernel.hpp.
//
//        . # # # .      Each row gives two sums, of 3 cells and of 5. A cell's count is the
//        # # # # #      sums of 3 two rows away, and the sums of 5 in the three rows between.
//        # # # # #
//        # # # # #
//        . # # # .
#pragma once

#include "kernels/grid/circuits.hpp"

namespace doline::DOLINE_ISA {

struct WideSums {
  Sum three;
  Vec five[3];
};

/// Whether the count is over the limit: the carry out of the count plus `complement`, which is 31 less the limit.
DOLINE_INLINE Vec exceeds(const WideSums* rows, const Vec* complement) {
  Sum ones = add(rows[1].five[0], rows[2].five[0], rows[3].five[0]);
  Sum all_ones = add(ones.low, rows[0].three.low, rows[4].three.low);
  Sum twos = add(rows[1].five[1], rows[2].five[1], rows[3].five[1]);
  Sum more_twos = add(twos.low, rows[0].three.high, rows[4].three.high);
  Sum all_twos = add(more_twos.low, ones.high, all_ones.high);
  Sum fours = add(rows[1].five[2], rows[2].five[2], rows[3].five[2]);
  Sum more_fours = add(twos.high, more_twos.high, all_twos.high);
  Sum eights = add(fours.low & more_fours.low, fours.high, more_fours.high);
  Vec carry = majority(all_ones.low & complement[0], all_twos.low, complement[1]);
  carry = majority(carry, fours.low ^ more_fours.low, complement[2]);
  carry = majority(carry, eights.low, complement[3]);
  return majority(carry, eights.high, complement[4]);
}

/// Marks the cells of one plane that have at most `limit` walls. `columns` are that plane and two on each side.
inline void find_sparse(const std::uint8_t* const* columns, std::uint8_t* target, std::int64_t rows, int limit) {
  Vec complement[5];
  for (int i = 0; i < 5; ++i) complement[i] = splat_bit(static_cast<std::uint64_t>(31 - limit), i);
  for (std::int64_t x = 0; x < tile_bytes; x += vec_bytes) {
    WideSums sums[max_tile_rows / 8 + 4];
    for (std::int64_t y = -2; y < rows + 2; ++y) {
      // Beyond its strip a row lies in the next one, a bit along; or two along if a strip has one row.
      const int strips = y < 0 ? -static_cast<int>((rows - 1 - y) / rows) : y < rows ? 0 : static_cast<int>(y / rows);
      const auto cells = [&](int column) {
        Vec bits = load_vec(columns[column] + (y - strips * rows) * tile_bytes + x);
        return strips == 0 ? bits : strips < 0 ? bits << -strips : bits >> strips;
      };
      Sum three = add(cells(1), cells(2), cells(3));
      Sum outer = add(cells(0), cells(4), three.low);
      sums[y + 2] = {three, {outer.low, outer.high ^ three.high, outer.high & three.high}};
    }
    for (std::int64_t y = 0; y < rows; ++y) store_vec(target + y * tile_bytes + x, ~exceeds(sums + y, complement));
  }
}

}  // namespace doline::DOLINE_ISA
