// A rater's saturating operations, on a vector of bytes.
#pragma once

#include "evolve/instruction.hpp"
#include "kernels/exec/simd.hpp"

namespace doline::DOLINE_ISA {

#ifdef DOLINE_SCALAR
using Bytes = std::int8_t;
DOLINE_INLINE Bytes load_bytes(const std::int8_t* from) { return *from; }
DOLINE_INLINE void store_bytes(std::int8_t* to, Bytes bytes) { *to = bytes; }
DOLINE_INLINE Bytes saturated(int value) { return static_cast<Bytes>(value < -128 ? -128 : value > 127 ? 127 : value); }
DOLINE_INLINE Bytes sum_of(Bytes a, Bytes b) { return saturated(a + b); }
DOLINE_INLINE Bytes difference_of(Bytes a, Bytes b) { return saturated(a - b); }
DOLINE_INLINE Bytes product_of(Bytes a, Bytes b) { return saturated(a * b); }
DOLINE_INLINE Bytes least_of(Bytes a, Bytes b) { return a < b ? a : b; }
DOLINE_INLINE Bytes greatest_of(Bytes a, Bytes b) { return a < b ? b : a; }
#else
using Bytes = xsimd::batch<std::int8_t, Arch>;
DOLINE_INLINE Bytes load_bytes(const std::int8_t* from) { return Bytes::load_unaligned(from); }
DOLINE_INLINE void store_bytes(std::int8_t* to, Bytes bytes) { bytes.store_unaligned(to); }
DOLINE_INLINE Bytes sum_of(Bytes a, Bytes b) { return xsimd::sadd(a, b); }
DOLINE_INLINE Bytes difference_of(Bytes a, Bytes b) { return xsimd::ssub(a, b); }
DOLINE_INLINE Bytes least_of(Bytes a, Bytes b) { return xsimd::min(a, b); }
DOLINE_INLINE Bytes greatest_of(Bytes a, Bytes b) { return xsimd::max(a, b); }

#ifdef __ARM_NEON
DOLINE_INLINE Bytes product_of(Bytes a, Bytes b) {
  return vqmovn_high_s16(vqmovn_s16(vmull_s8(vget_low_s8(a), vget_low_s8(b))), vmull_high_s8(a, b));
}
#else
#if defined(__AVX512BW__)
#define DOLINE_X86(name) _mm512_##name
#elif defined(__AVX2__)
#define DOLINE_X86(name) _mm256_##name
#else
#define DOLINE_X86(name) _mm_##name
#endif

/// x86 cannot multiply bytes. With each as the high byte of 16 bits, the high half of their product is exact, and
/// packing saturates it. xsimd has neither operation, and without them this takes twice as long.
DOLINE_INLINE Bytes product_of(Bytes a, Bytes b) {
  Bytes zero(0);
  return DOLINE_X86(packs_epi16)(
      DOLINE_X86(mulhi_epi16)(DOLINE_X86(unpacklo_epi8)(zero, a), DOLINE_X86(unpacklo_epi8)(zero, b)),
      DOLINE_X86(mulhi_epi16)(DOLINE_X86(unpackhi_epi8)(zero, a), DOLINE_X86(unpackhi_epi8)(zero, b)));
}
#endif
#endif

/// Calls `apply(operation)` with the function of two vectors that a step stands for.
template <class Apply>
DOLINE_INLINE void with_operation(Op op, std::int8_t constant, Apply apply) {
  switch (op) {
    case Op::set: return apply([constant](Bytes, Bytes) { return Bytes(constant); });
    case Op::shift: return apply([](Bytes, Bytes b) { return b; });
    case Op::add: return apply([](Bytes a, Bytes b) { return sum_of(a, b); });
    case Op::sub: return apply([](Bytes a, Bytes b) { return difference_of(a, b); });
    case Op::mul: return apply([](Bytes a, Bytes b) { return product_of(a, b); });
    case Op::min: return apply([](Bytes a, Bytes b) { return least_of(a, b); });
    default: return apply([](Bytes a, Bytes b) { return greatest_of(a, b); });
  }
}

}  // namespace doline::DOLINE_ISA
