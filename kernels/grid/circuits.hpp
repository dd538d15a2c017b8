// Rules as bitwise logic: one bit position of a vector is one cell.
//
//      a b c  -> add -> 2 bits --+-- their ones -> add -> ones, carry
//      d e f  -> add -> 2 bits --+
//      g h i  -> add -> 2 bits --+-- their twos -> add -> twos, fours
//
// The walls in the 3x3, e included, are ones + 2 (carry + twos) + 4 fours. A row's sum serves three cells, so counting
// takes 6 three-input operations a cell. A circuit turns that count into the next cell.
#pragma once

#include "kernels/exec/simd.hpp"
#include "kernels/grid/grid_kernels.hpp"

namespace doline::DOLINE_ISA {

struct Sum {
  Vec low;
  Vec high;
};

/// A full adder. With three-input operations its carry comes from its sum, so `a` need not be kept. Without them, two
/// adders that have `b` and `c` in common share two of their five operations.
DOLINE_INLINE Sum add(Vec a, Vec b, Vec c) {
  Vec low = parity(a, b, c);
  return {low, three_inputs ? DOLINE_LOGIC(b, c, low, (x & y) | ((x ^ y) & ~z)) : majority(a, b, c)};
}

struct Count {
  Vec ones;
  Vec carry;
  Vec twos;
  Vec fours;
  Vec cell;
};

/// Rows are counted in twos, and the `second` has two row sums in common with the first.
DOLINE_INLINE Count count(Sum above, Sum here, Sum below, Vec cell, bool second = false) {
  Sum low = second ? add(below.low, above.low, here.low) : add(above.low, here.low, below.low);
  Sum high = second ? add(below.high, above.high, here.high) : add(above.high, here.high, below.high);
  return {low.low, low.high, high.low, high.high, cell};
}

// The three-gate circuits are the cheapest that an exhaustive search finds; their middle values mean nothing.

struct LifeCircuit {
  DOLINE_INLINE Vec operator()(Count n) const {
    if constexpr (!three_inputs)
      return ((n.carry | n.twos) ^ n.fours) & (n.ones | n.cell) & ~parity(n.ones, n.carry, n.twos);
    Vec a = DOLINE_LOGIC(n.carry, n.ones, n.fours, y ^ (x & ~(z & y)));
    Vec b = DOLINE_LOGIC(a, n.twos, n.fours, (x ^ y) | (x & z));
    return DOLINE_LOGIC(b, n.ones, n.cell, (y | z) & ~x);
  }
};

struct Cave34Circuit {
  DOLINE_INLINE Vec operator()(Count n) const {
    Vec a = DOLINE_LOGIC(n.ones, n.carry, n.cell, y ^ (z | x));
    Vec b = DOLINE_LOGIC(n.twos, n.carry, n.fours, (z ^ y) & ~(x ^ y));
    return DOLINE_LOGIC(n.fours, a, b, x ^ (z & ~y));
  }
};

/// Wall when the count plus twice the cell is at least 5.
struct Cave24Circuit {
  DOLINE_INLINE Vec operator()(Count n) const {
    Sum pairs = add(n.cell, n.carry, n.twos);
    return majority(n.ones | pairs.low, pairs.high, n.fours);
  }
};

struct Cave36Circuit {
  DOLINE_INLINE Vec operator()(Count n) const {
    Vec a = DOLINE_LOGIC(n.ones, n.carry, n.fours, y ^ (z & x));
    Vec b = DOLINE_LOGIC(n.carry, n.twos, a, (z | x) & ~(z ^ y));
    return majority(b, n.fours, n.cell);
  }
};

struct Cave56Circuit {
  DOLINE_INLINE Vec operator()(Count n) const {
    Vec a = DOLINE_LOGIC(n.ones, n.carry, n.twos, (z ^ y) & ~x);
    Vec b = DOLINE_LOGIC(n.carry, n.twos, n.fours, (y | x) & z);
    return DOLINE_LOGIC(n.cell, a, b, z & ~(y & ~x));
  }
};

/// Wall when the count is at least 5.
struct Cave44Circuit {
  DOLINE_INLINE Vec operator()(Count n) const {
    Vec b = DOLINE_LOGIC(n.twos, n.ones, n.fours, (z ^ y) & ~(x ^ y));
    return DOLINE_LOGIC(n.fours, n.ones ^ n.carry, b, x ^ (z & ~y));
  }
};

/// The count in binary.
struct Digits {
  Vec bit[4];
};

DOLINE_INLINE Digits digits(Count n) {
  return {{n.ones, n.carry ^ n.twos, DOLINE_LOGIC(n.fours, n.carry, n.twos, x ^ (y & z)),
           DOLINE_LOGIC(n.fours, n.carry, n.twos, x & (y & z))}};
}

/// Any threshold rule: adds 16 minus the count needed, which depends on the cell, and takes the carry.
class ThresholdCircuit {
 public:
  DOLINE_INLINE explicit ThresholdCircuit(const StageCode& stage) {
    const auto for_wall = static_cast<std::uint64_t>(15 - __builtin_ctz(stage.survival));
    const auto for_floor = static_cast<std::uint64_t>(16 - __builtin_ctz(stage.birth | 0x200));
    for (int i = 0; i < 4; ++i) {
      wall_[i] = splat_bit(for_wall, i);
      floor_[i] = splat_bit(for_floor, i);
    }
  }

  DOLINE_INLINE Vec operator()(Count n) const {
    Digits total = digits(n);
    Vec carry = total.bit[0] & choose(n.cell, wall_[0], floor_[0]);
    for (int i = 1; i < 4; ++i) carry = majority(carry, total.bit[i], choose(n.cell, wall_[i], floor_[i]));
    return carry;
  }

 private:
  Vec wall_[4];
  Vec floor_[4];
};

/// Any rule at all: a tree of choices among its 18 answers.
class TableCircuit {
 public:
  DOLINE_INLINE explicit TableCircuit(const StageCode& stage) {
    for (int i = 0; i < 9; ++i) {
      birth_[i] = splat_bit(stage.birth, i);
      survival_[i] = splat_bit(stage.survival, i);
    }
  }

  DOLINE_INLINE Vec operator()(Count n) const {
    Digits total = digits(n);
    Vec answer[10];
    answer[0] = birth_[0];
    answer[9] = survival_[8];
    for (int i = 1; i < 9; ++i) answer[i] = choose(n.cell, survival_[i - 1], birth_[i]);
    for (int i = 0; i < 5; ++i) answer[i] = choose(total.bit[0], answer[2 * i + 1], answer[2 * i]);
    Vec low = choose(total.bit[1], answer[1], answer[0]);
    Vec high = choose(total.bit[1], answer[3], answer[2]);
    return choose(total.bit[3], answer[4], choose(total.bit[2], high, low));
  }

 private:
  Vec birth_[9];
  Vec survival_[9];
};

/// Any rule again, for instruction sets on which a choice takes three operations. It is a polynomial in the count's
/// digits. Each coefficient is 0, 1, the cell or its opposite, and is looked up and not worked out.
class PolynomialCircuit {
 public:
  DOLINE_INLINE explicit PolynomialCircuit(const StageCode& stage) {
    for (unsigned total = 0; total < 10; ++total) {
      unsigned sum = 0;
      for (unsigned part = 0; part <= total; ++part) {
        if ((part & ~total) == 0) sum ^= ((stage.birth >> part) & 1) | ((2 * stage.survival >> part) & 1) << 1;
      }
      offsets_[total] = sum * vec_bytes;
    }
  }

  DOLINE_INLINE Vec operator()(Count n) const {
    choices_[1] = ~n.cell;
    choices_[2] = n.cell;
    Digits total = digits(n);
    const auto coefficient = [&](int i) { return load_vec(reinterpret_cast<const char*>(choices_) + offsets_[i]); };
    const auto of_two = [&](int i) { return coefficient(i) ^ (total.bit[0] & coefficient(i + 1)); };
    const auto of_four = [&](int i) { return of_two(i) ^ (total.bit[1] & of_two(i + 2)); };
    return of_four(0) ^ (total.bit[2] & of_four(4)) ^ (total.bit[3] & of_two(8));
  }

 private:
  mutable Vec choices_[4] = {splat(0), splat(0), splat(0), ~splat(0)};
  std::uint64_t offsets_[10];
};

/// Calls `work` with the stage's circuit. Without three-input operations, `AnyRule` serves those that have none of
/// their own.
template <class AnyRule = PolynomialCircuit, class Work>
DOLINE_INLINE void with_circuit(const StageCode& stage, Work work) {
  switch (stage.circuit) {
    case StageCode::Circuit::conway: return work(LifeCircuit());
    case StageCode::Circuit::cave_3_4: return work(Cave34Circuit());
    case StageCode::Circuit::cave_2_4: return work(Cave24Circuit());
    case StageCode::Circuit::cave_3_6: return work(Cave36Circuit());
    case StageCode::Circuit::cave_5_6: return work(Cave56Circuit());
    case StageCode::Circuit::cave_4_4: return work(Cave44Circuit());
    default:
      if constexpr (three_inputs) {
        return stage.circuit == StageCode::Circuit::threshold ? work(ThresholdCircuit(stage))
                                                              : work(TableCircuit(stage));
      } else {
        return work(AnyRule(stage));
      }
  }
}

}  // namespace doline::DOLINE_ISA
