// Sets of cells, for the game kernels.
#pragma once

#include <cstdint>

#include "kernels/exec/simd.hpp"

namespace doline::DOLINE_ISA {

DOLINE_INLINE bool contains(const std::uint64_t* cells, int cell) {
  return ((cells[cell >> 6] >> (cell & 63)) & 1) != 0;
}
DOLINE_INLINE void toggle(std::uint64_t* cells, int cell) { cells[cell >> 6] ^= std::uint64_t{1} << (cell & 63); }

/// One of the cells, each as likely, chosen by the high half of `random`. There must be one.
DOLINE_INLINE int any_of(const std::uint64_t* cells, int words, std::uint64_t random) {
  int count = 0;
  for (int i = 0; i < words; ++i) count += __builtin_popcountll(cells[i]);
  auto rank = static_cast<int>(((random >> 32) * static_cast<std::uint64_t>(count)) >> 32);
  int at = 0;
  for (; at + 1 < words && rank >= __builtin_popcountll(cells[at]); ++at) rank -= __builtin_popcountll(cells[at]);
#ifdef __BMI2__
  return 64 * at + __builtin_ctzll(_pdep_u64(std::uint64_t{1} << rank, cells[at]));
#else
  std::uint64_t word = cells[at];
  for (; rank > 0; --rank) word &= word - 1;
  return 64 * at + __builtin_ctzll(word);
#endif
}

}  // namespace doline::DOLINE_ISA
