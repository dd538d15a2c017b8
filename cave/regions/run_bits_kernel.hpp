// Bit tricks on runs of cells, which the kernels for regions share.
#pragma once

#include "kernels/exec/simd.hpp"

namespace doline::DOLINE_ISA {

DOLINE_INLINE std::uint32_t ones_in(std::uint64_t word) {
  return static_cast<std::uint32_t>(__builtin_popcountll(word));
}

/// For each cell, the one to its left.
DOLINE_INLINE std::uint64_t to_left(std::uint64_t word, std::uint64_t previous) { return word << 1 | previous >> 63; }
DOLINE_INLINE std::uint64_t starts_at(const std::uint64_t* word) { return word[0] & ~to_left(word[0], word[-1]); }

/// The bits below the lowest one, with or without that.
DOLINE_INLINE std::uint64_t up_to_lowest(std::uint64_t bits, bool with_it) {
  return with_it ? bits ^ (bits - 1) : ~bits & (bits - 1);
}

/// One word of a long sum.
DOLINE_INLINE std::uint64_t add_carrying(std::uint64_t a, std::uint64_t b, std::uint64_t& carry) {
  const std::uint64_t sum = a + b + carry;
  carry = ((a & b) | ((a | b) & ~sum)) >> 63;
  return sum;
}

}  // namespace doline::DOLINE_ISA
