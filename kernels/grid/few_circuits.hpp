// Rules on hexagons and on squares with four neighbours, as bitwise logic.
#pragma once

#include "kernels/grid/circuits.hpp"

namespace doline::DOLINE_ISA {

/// Of one row: the cells, and those to their left and right.
struct Three {
  Vec left;
  Vec cell;
  Vec right;
};

/// The function of two vectors whose value for the bits a and b is bit 2a + b of the table.
template <unsigned table>
DOLINE_INLINE Vec gate(Vec a, Vec b) {
  if constexpr ((table & 1) != 0) return ~gate<~table & 15>(a, b);
  if constexpr (table == 0b0010) return ~a & b;
  if constexpr (table == 0b0100) return a & ~b;
  if constexpr (table == 0b0110) return a ^ b;
  if constexpr (table == 0b1000) return a & b;
  if constexpr (table == 0b1010) return b;
  if constexpr (table == 0b1100) return a;
  return table == 0 ? splat(0) : a | b;
}

/// The same of three, by bit 4a + 2b + c.
template <unsigned table>
DOLINE_INLINE Vec gate(Vec a, Vec b, Vec c) {
#ifdef __AVX512BW__
  return _mm512_ternarylogic_epi64(a, b, c, table);
#else
  constexpr unsigned change = (table >> 4) ^ (table & 15);
  if constexpr (change == 0) return gate<table & 15>(b, c);
  if constexpr (change == 15) return a ^ gate<table & 15>(b, c);
  if constexpr ((table & 15) == 0) return a & gate<change>(b, c);
  return gate<table & 15>(b, c) ^ (a & gate<change>(b, c));
#endif
}

/// The walls among the four neighbours are low + 2 high + one.
struct FourWalls {
  Vec low;
  Vec high;
  Vec one;
  Vec cell;

  DOLINE_INLINE static FourWalls of(Three above, Three here, Three below, bool /*odd_row*/) {
    Sum sum = add(here.left, above.cell, below.cell);
    return {sum.low, sum.high, here.right, here.cell};
  }
};

/// The walls among the six neighbours are the sum of two sums of three.
struct SixWalls {
  Sum upper;
  Sum lower;
  Vec cell;

  DOLINE_INLINE static SixWalls of(Three above, Three here, Three below, bool odd_row) {
    return {add(here.left, odd_row ? above.right : above.left, above.cell),
            add(here.right, odd_row ? below.right : below.left, below.cell), here.cell};
  }
};

template <unsigned birth, unsigned survival>
struct KnownFourCircuit {
  using Walls = FourWalls;

  static constexpr unsigned table_of(unsigned counts) {
    unsigned table = 0;
    for (unsigned row = 0; row < 8; ++row) table |= ((counts >> (row / 4 + row / 2 % 2 * 2 + row % 2)) & 1) << row;
    return table;
  }

  DOLINE_INLINE Vec operator()(FourWalls n) const {
    return choose(n.cell, gate<table_of(survival)>(n.low, n.high, n.one), gate<table_of(birth)>(n.low, n.high, n.one));
  }
};

// These circuits are the cheapest that a search finds; their middle values mean nothing.

struct HexMajorityCircuit {
  using Walls = SixWalls;

  DOLINE_INLINE Vec operator()(SixWalls n) const {
    return majority(majority(n.cell, n.upper.low, n.lower.low), n.upper.high, n.lower.high);
  }
};

struct HexB245S3Circuit {
  using Walls = SixWalls;

  DOLINE_INLINE Vec operator()(SixWalls n) const {
    Vec a = n.lower.high ^ n.upper.high;
    if constexpr (!three_inputs) {
      Vec from_two_to_five = a | (n.upper.high ^ (n.lower.low & n.upper.low));
      return from_two_to_five & ~(n.cell ^ (a & (n.lower.low ^ n.upper.low)));
    }
    Vec b = gate<0x68>(a, n.lower.low, n.upper.low);
    return gate<0x92>(a, n.cell, gate<0x6a>(n.lower.high, n.upper.high, b));
  }
};

struct HexB2S34Circuit {
  using Walls = SixWalls;

  DOLINE_INLINE Vec operator()(SixWalls n) const {
    Vec a = gate<0xbe>(n.lower.high, n.upper.high, majority(n.cell, n.upper.high, n.upper.low));
    Vec b = gate<0x9a>(n.cell, n.lower.high, gate<0x42>(n.lower.low, n.upper.low, a));
    return gate<0x9a>(n.cell, n.upper.high, b);
  }
};

/// Any rule: a tree of choices among its answers.
template <class Counted>
class FewTableCircuit {
 public:
  using Walls = Counted;

  DOLINE_INLINE explicit FewTableCircuit(const StageCode& stage) {
    for (int i = 0; i < 7; ++i) {
      birth_[i] = splat_bit(stage.birth, i);
      survival_[i] = splat_bit(stage.survival, i);
    }
  }

  DOLINE_INLINE Vec operator()(FourWalls n) const {
    Vec carry = n.low & n.one;
    return choose(carry & n.high, answer(4, n.cell), below_four(n.low ^ n.one, carry ^ n.high, n.cell));
  }

  DOLINE_INLINE Vec operator()(SixWalls n) const {
    Vec ones = n.upper.low ^ n.lower.low;
    Sum pairs = add(n.upper.low & n.lower.low, n.upper.high, n.lower.high);
    Vec from_four = choose(pairs.low, answer(6, n.cell), choose(ones, answer(5, n.cell), answer(4, n.cell)));
    return choose(pairs.high, from_four, below_four(ones, pairs.low, n.cell));
  }

 private:
  [[nodiscard]] DOLINE_INLINE Vec answer(int count, Vec cell) const {
    return choose(cell, survival_[count], birth_[count]);
  }

  [[nodiscard]] DOLINE_INLINE Vec below_four(Vec ones, Vec twos, Vec cell) const {
    return choose(twos, choose(ones, answer(3, cell), answer(2, cell)), choose(ones, answer(1, cell), answer(0, cell)));
  }

  Vec birth_[7];
  Vec survival_[7];
};

/// Calls `work` with the circuit of a stage on one of these two lattices. The default rules and the best known others
/// have their own.
template <class Work>
DOLINE_INLINE void with_few_circuit(const StageCode& stage, Work work) {
  const auto is = [&](unsigned birth, unsigned survival) { return stage.birth == birth && stage.survival == survival; };
  if (stage.circuit == StageCode::Circuit::four) {
    if (is(0b11100, 0b11110)) return work(KnownFourCircuit<0b11100, 0b11110>());
    if (is(0b01010, 0b00111)) return work(KnownFourCircuit<0b01010, 0b00111>());
    return work(FewTableCircuit<FourWalls>(stage));
  }
  if (is(0b1110000, 0b1111000)) return work(HexMajorityCircuit());
  if (is(0b0110100, 0b0001000)) return work(HexB245S3Circuit());
  if (is(0b0000100, 0b0011000)) return work(HexB2S34Circuit());
  return work(FewTableCircuit<SixWalls>(stage));
}

}  // namespace doline::DOLINE_ISA
