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

/// The bits without so many of their lowest ones.
DOLINE_INLINE std::uint64_t without_lowest(std::uint64_t bits, std::uint32_t count) {
#ifdef __BMI2__
  return _pdep_u64(~std::uint64_t{0} << count, bits);
#else
  for (; count > 0; --count) bits &= bits - 1;
  return bits;
#endif
}

/// The component of most runs in a sample, if any has a majority.
DOLINE_INLINE std::uint32_t likely_largest(const std::uint32_t* components, std::uint32_t runs) {
  std::uint32_t leader = 0;
  int lead = 0;
  for (std::uint32_t run = 0; run < runs; run += runs / 64 + 1) {
    if (lead == 0) leader = components[run];
    lead += components[run] == leader ? 1 : -1;
  }
  return leader;
}

/// Calls `visit` with each run that is not of the usual component, in order.
template <class Visit>
DOLINE_INLINE void for_each_other(const std::uint32_t* components, std::uint32_t runs, std::uint32_t usual,
                                  Visit visit) {
  for (std::uint32_t first = 0; first < runs; first += 32) {
    std::uint32_t others = 0;
    const std::uint32_t count = runs - first < 32 ? runs - first : 32;
    for (std::uint32_t i = 0; i < count; ++i) others |= (components + first)[i] != usual ? 1U << i : 0;
    for (; others != 0; others &= others - 1) visit(first + static_cast<std::uint32_t>(__builtin_ctz(others)));
  }
}

}  // namespace doline::DOLINE_ISA
