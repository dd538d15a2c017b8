// The vector type of the instruction set being compiled. Only kernel sources include this. Everything in them lives in
// a namespace named after the instruction set, so the linker never swaps one's copy of a function for another's.
//
// Local vectors, and structs of them, are not const on purpose: g++ 12 would keep them in memory, at half the speed.
#pragma once

#include <cstdint>
#include <cstring>

#ifndef DOLINE_SCALAR
#include <xsimd/xsimd.hpp>
#endif

#define DOLINE_INLINE [[gnu::always_inline]] inline

namespace doline::DOLINE_ISA {

#ifdef DOLINE_SCALAR
using Vec = std::uint64_t;
#else
using Arch = xsimd::DOLINE_ARCH;
using Vec = xsimd::batch<std::uint64_t, Arch>;
#endif

inline constexpr int vec_bytes = sizeof(Vec);
inline constexpr int vec_words = vec_bytes / 8;

DOLINE_INLINE Vec splat(std::uint64_t word) { return word; }

/// The same bits in another type of vector. `xsimd::bitwise_cast` changed its meaning after version 8.
template <class To, class From>
DOLINE_INLINE To bits_as(From vector) {
  return __builtin_bit_cast(To, vector);
}

/// All ones or all zeros.
DOLINE_INLINE Vec splat_bit(std::uint64_t bits, int index) { return splat(0 - ((bits >> index) & 1)); }

/// No alignment is needed. Named apart from `xsimd::load` and `xsimd::store`, which need it and would be found instead.
DOLINE_INLINE Vec load_vec(const void* from) {
#ifdef DOLINE_SCALAR
  Vec word = 0;
  std::memcpy(&word, from, vec_bytes);
  return word;
#else
  return Vec::load_unaligned(static_cast<const std::uint64_t*>(from));
#endif
}

DOLINE_INLINE void store_vec(void* to, Vec vector) {
#ifdef DOLINE_SCALAR
  std::memcpy(to, &vector, vec_bytes);
#else
  vector.store_unaligned(static_cast<std::uint64_t*>(to));
#endif
}

/// Stores the first 1..vec_bytes bytes.
DOLINE_INLINE void store_first(void* to, Vec vector, int bytes) {
#ifdef __AVX512BW__
  _mm512_mask_storeu_epi8(to, ~std::uint64_t{0} >> (64 - bytes), vector);
#else
  if (bytes == vec_bytes) return store_vec(to, vector);
  std::uint64_t words[vec_words];
  store_vec(words, vector);
  std::memcpy(to, words, static_cast<std::size_t>(bytes));
#endif
}

DOLINE_INLINE bool any_bit(Vec vector) {
#ifdef DOLINE_SCALAR
  return vector != 0;
#else
  return !xsimd::all(vector == splat(0));
#endif
}

template <int bits>
DOLINE_INLINE Vec rotate_left(Vec vector) {
#ifdef __AVX512BW__
  return _mm512_rol_epi64(vector, bits);
#else
  return (vector << bits) | (vector >> (64 - bits));
#endif
}

#ifdef __AVX512BW__
inline constexpr bool three_inputs = true;
#else
inline constexpr bool three_inputs = false;
#endif

/// Any bitwise function of three vectors. AVX-512 does it in one instruction, given the function's truth table, and
/// overwrites `a` to do so: put first what is not needed afterwards.
template <class Function>
DOLINE_INLINE Vec logic(Vec a, Vec b, Vec c, [[maybe_unused]] Function function) {
#ifdef __AVX512BW__
  constexpr int table = Function{}(0xf0, 0xcc, 0xaa) & 0xff;
  return _mm512_ternarylogic_epi64(a, b, c, table);
#else
  return function(a, b, c);
#endif
}

/// `logic` of an expression in x, y and z.
#define DOLINE_LOGIC(a, b, c, expression) logic(a, b, c, [](auto x, auto y, auto z) { return expression; })

DOLINE_INLINE Vec parity(Vec a, Vec b, Vec c) { return DOLINE_LOGIC(a, b, c, x ^ (y ^ z)); }
DOLINE_INLINE Vec majority(Vec a, Vec b, Vec c) { return DOLINE_LOGIC(a, b, c, (y & z) | (x & (y ^ z))); }

/// Bit by bit, `which ? one : zero`.
DOLINE_INLINE Vec choose(Vec which, Vec one, Vec zero) { return DOLINE_LOGIC(zero, one, which, x ^ (z & (x ^ y))); }

}  // namespace doline::DOLINE_ISA
