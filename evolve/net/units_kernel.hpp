// A row of a net's units, in as many vectors as that takes.
#pragma once

#include "evolve/net/net_code.hpp"
#include "kernels/exec/simd.hpp"

namespace doline::DOLINE_ISA {

#ifdef DOLINE_SCALAR
using Shorts [[gnu::vector_size(16)]] = std::int16_t;
using Pairs [[gnu::vector_size(16)]] = std::int32_t;

template <class Batch>
DOLINE_INLINE Batch at_least(Batch a, Batch b) {
  return a < b ? b : a;
}
template <class Batch>
DOLINE_INLINE Batch at_most(Batch a, Batch b) {
  return a < b ? a : b;
}
DOLINE_INLINE Pairs splat_pairs(std::int32_t number) { return Pairs{} + number; }
#else
using Shorts = xsimd::batch<std::int16_t, Arch>;
using Pairs = xsimd::batch<std::int32_t, Arch>;  ///< An even unit in the low half, and the next odd one in the high.

template <class Batch>
DOLINE_INLINE Batch at_least(Batch a, Batch b) {
  return xsimd::kernel::max(a, b, Arch());
}
template <class Batch>
DOLINE_INLINE Batch at_most(Batch a, Batch b) {
  return xsimd::kernel::min(a, b, Arch());
}
DOLINE_INLINE Pairs splat_pairs(std::int32_t number) { return number; }
#endif

inline constexpr int part_units = sizeof(Shorts) / 2;
inline constexpr int row_parts = row_units / part_units;

DOLINE_INLINE Shorts splat_units(int even, int odd) {
  return bits_as<Shorts>(splat_pairs(odd * 65536 + (even & 0xffff)));
}

DOLINE_INLINE Shorts load_units(const std::int16_t* from) {
#ifdef DOLINE_SCALAR
  Shorts units;
  std::memcpy(&units, from, sizeof(units));
  return units;
#else
  return bits_as<Shorts>(load_vec(from));
#endif
}

DOLINE_INLINE void store_units(std::int16_t* to, Shorts units) {
#ifdef DOLINE_SCALAR
  std::memcpy(to, &units, sizeof(units));
#else
  store_vec(to, bits_as<Vec>(units));
#endif
}

DOLINE_INLINE Pairs evens(Shorts units) { return (bits_as<Pairs>(units) << 16) >> 16; }
DOLINE_INLINE Pairs odds(Shorts units) { return bits_as<Pairs>(units) >> 16; }

/// What they add to a value, two by two.
DOLINE_INLINE Pairs worth(Shorts units) {
#if defined(__AVX512BW__)
  return _mm512_madd_epi16(units, splat_units(1, -1));
#elif defined(__AVX2__)
  return _mm256_madd_epi16(units, splat_units(1, -1));
#else
  return evens(units) - odds(units);
#endif
}

DOLINE_INLINE Shorts rectified(Shorts units) { return at_least(units, splat_units(0, 0)); }

DOLINE_INLINE std::int32_t sum_of(Pairs pairs) {
#ifdef __AVX2__
#ifdef __AVX512BW__
  __m256i eight = _mm256_add_epi32(_mm512_castsi512_si256(pairs), _mm512_extracti64x4_epi64(pairs, 1));
#else
  __m256i eight = pairs;
#endif
  __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
  four = _mm_add_epi32(four, _mm_shuffle_epi32(four, 0x4e));
  return _mm_cvtsi128_si32(_mm_add_epi32(four, _mm_shuffle_epi32(four, 0xb1)));
#else
  std::int32_t each[part_units / 2];
  std::memcpy(each, &pairs, sizeof(each));
  std::int32_t sum = 0;
  for (const std::int32_t one : each) sum += one;
  return sum;
#endif
}

}  // namespace doline::DOLINE_ISA
