// Rules for instruction sets whose operations have two inputs, for two rows at once.
//
//      above         The two cells share the rows `a` and `b`, and every gate that reads only those. A row's sum
//      a  <- cell    is kept in a code that takes 3 operations, where binary takes 5. The circuits are the cheapest
//      b  <- cell    that a random search found, at 13 operations a cell; their middle values mean nothing.
//      below
#pragma once

#include "kernels/grid/circuits.hpp"

namespace doline::DOLINE_ISA {

/// Of three cells side by side.
struct Trio {
  Vec odd;
  Vec mixed;  ///< They are not all alike.

  [[nodiscard]] DOLINE_INLINE Sum sum() const { return {odd, odd ^ mixed}; }
};

struct TwoCells {
  Vec a;
  Vec b;
};

/// ~a & b, which g++ would otherwise make of two operations if it needs ~a twice.
DOLINE_INLINE Vec and_not(Vec a, Vec b) {
#if defined(__AVX2__) && !defined(__AVX512BW__)
  return _mm256_andnot_si256(a, b);
#else
  return ~a & b;
#endif
}

/// `r` is the cell's third row.
DOLINE_INLINE Vec next_cell(LifeCircuit /*rule*/, Trio a, Trio b, Trio r, Vec cell) {
  Vec high = a.mixed ^ a.odd;
  Vec odds = b.odd ^ a.odd;
  Vec p = high ^ b.mixed;
  Vec q = r.odd ^ b.odd;
  Vec alive = ((high & (b.mixed ^ b.odd)) ^ ((odds | p) | q)) & ((q ^ a.odd) | cell);
  return and_not((and_not(q, odds) ^ r.mixed) ^ p, alive);
}

DOLINE_INLINE Vec next_cell(Cave34Circuit /*rule*/, Trio a, Trio b, Trio r, Vec cell) {
  Vec high_a = a.mixed ^ a.odd;
  Vec high_b = b.mixed ^ b.odd;
  Vec p = high_b ^ (b.odd | a.odd);
  Vec q = p ^ high_a;
  Vec s = and_not((a.odd ^ b.odd) ^ r.odd, cell ^ r.odd);
  return ((((q ^ s) ^ r.odd) | (s ^ r.mixed)) & (p | (high_b ^ high_a))) ^ q;
}

template <class Circuit>
DOLINE_INLINE TwoCells next_cells(const Circuit& circuit, Trio above, Trio a, Trio b, Trio below, TwoCells cells) {
  if constexpr (requires { next_cell(circuit, a, b, above, cells.a); }) {
    return {next_cell(circuit, a, b, above, cells.a), next_cell(circuit, a, b, below, cells.b)};
  } else {
    return {circuit(count(above.sum(), a.sum(), b.sum(), cells.a)),
            circuit(count(a.sum(), b.sum(), below.sum(), cells.b, true))};
  }
}

/// The shortest formula for each function of three inputs, by its truth table. 0xff stands for all ones.
struct Formulas {
  enum Gate { given, both, either, differ, second_only };
  struct Formula {
    int gates = 99;
    Gate gate = given;
    unsigned left = 0;
    unsigned right = 0;
  };

  consteval Formulas() {
    unsigned known[256] = {0, 0xff, 0xaa, 0xcc, 0xf0};
    int count = 5;
    for (int i = 0; i < count; ++i) of[known[i]].gates = 0;
    for (int gates = 1; count < 256; ++gates) {
      for (int i = 0, older = count; i < older; ++i) {
        for (int j = 0; j < older && of[known[i]].gates + of[known[j]].gates < gates; ++j) {
          const unsigned x = known[i];
          const unsigned y = known[j];
          if (of[x].gates + of[y].gates + 1 < gates) continue;
          const unsigned results[] = {x & y, x | y, x ^ y, ~x & y};
          for (int gate = 0; gate < 4; ++gate) {
            if (of[results[gate]].gates <= gates) continue;
            of[known[count++] = results[gate]] = {gates, static_cast<Gate>(gate + 1), x, y};
          }
        }
      }
    }
  }

  Formula of[256];
};

inline constexpr Formulas formulas;

/// Bit `x + 2 y + 4 z` of the table.
template <unsigned table>
DOLINE_INLINE Vec formula(Vec x, Vec y, Vec z) {
  constexpr Formulas::Formula own = formulas.of[table];
  if constexpr (own.gate == Formulas::given) {
    return table == 0xaa ? x : table == 0xcc ? y : table == 0xf0 ? z : splat_bit(table, 0);
  } else {
    Vec left = formula<own.left>(x, y, z);
    Vec right = formula<own.right>(x, y, z);
    if constexpr (own.gate == Formulas::second_only) return and_not(left, right);
    return own.gate == Formulas::both ? left & right : own.gate == Formulas::either ? left | right : left ^ right;
  }
}

/// Any rule, as two functions of the cell and the count's two lowest digits: one for counts under 4, and one for what
/// the third digit changes. Each is a jump to its formula, which the CPU always foresees.
class JumpingCircuit {
 public:
  DOLINE_INLINE explicit JumpingCircuit(const StageCode& stage)
      : floor_eight_(((stage.birth >> 8) ^ stage.birth) & 1), wall_nine_(((stage.survival >> 8) ^ stage.survival) & 1) {
    // A wall's count is never 0, so that entry serves for 8.
    const unsigned walls = ((stage.survival << 1) & 0xfe) | ((stage.survival >> 7) & 1);
    low_ = static_cast<std::uint8_t>((stage.birth & 15) | (walls & 15) << 4);
    change_ = static_cast<std::uint8_t>(low_ ^ (((stage.birth >> 4) & 15) | (walls & 0xf0)));
  }

  [[gnu::always_inline]] friend TwoCells next_cells(const JumpingCircuit& circuit, Trio above, Trio a, Trio b,
                                                    Trio below, TwoCells cells) {
    Place first = place_of(a, b, above, cells.a);
    Place second = place_of(a, b, below, cells.b);
    TwoCells change = look_up(circuit.change_, first, second);
    TwoCells next{change.a & first.fours, change.b & second.fours};
    if (circuit.floor_eight_ | circuit.wall_nine_) {
      Vec four = a.sum().high & b.sum().high;
      next = {next.a ^ circuit.beyond_seven(first, four), next.b ^ circuit.beyond_seven(second, four)};
    }
    TwoCells low = look_up(circuit.low_, first, second);
    return {next.a ^ low.a, next.b ^ low.b};
  }

 private:
  /// A cell, and three digits of the count of its 3x3.
  struct Place {
    Vec ones;
    Vec twos;
    Vec fours;
    Vec cell;
  };

  DOLINE_INLINE static Place place_of(Trio a, Trio b, Trio r, Vec cell) {
    Vec high = a.mixed ^ a.odd;
    Vec p = high ^ b.mixed;
    Vec q = p ^ b.odd;
    Vec odds = r.odd ^ a.odd;
    Vec s = and_not(odds, b.odd ^ a.odd) ^ p;
    Vec third = r.mixed ^ r.odd;
    return {odds ^ b.odd, s ^ third, ((q ^ third) & s) ^ (q | high), cell};
  }

  /// Where a count of 8 or 9 has another answer than 0 or 1. `four` says that the two shared rows have so many.
  [[nodiscard]] DOLINE_INLINE Vec beyond_seven(Place place, Vec four) const {
    Vec beyond = and_not(place.fours, four);
    if (floor_eight_ == 0) return beyond & place.ones;
    return and_not(wall_nine_ == 0 ? place.cell : and_not(place.ones, place.cell), beyond);
  }

  DOLINE_INLINE static TwoCells look_up(std::uint8_t table, Place a, Place b) {
#define DOLINE_CASE(n) \
  case n:              \
    return {formula<n>(a.ones, a.twos, a.cell), formula<n>(b.ones, b.twos, b.cell)};
#define DOLINE_CASES_4(n) DOLINE_CASE(n) DOLINE_CASE((n) + 1) DOLINE_CASE((n) + 2) DOLINE_CASE((n) + 3)
#define DOLINE_CASES_16(n) DOLINE_CASES_4(n) DOLINE_CASES_4((n) + 4) DOLINE_CASES_4((n) + 8) DOLINE_CASES_4((n) + 12)
#define DOLINE_CASES_64(n) \
  DOLINE_CASES_16(n) DOLINE_CASES_16((n) + 16) DOLINE_CASES_16((n) + 32) DOLINE_CASES_16((n) + 48)
    switch (table) { DOLINE_CASES_64(0) DOLINE_CASES_64(64) DOLINE_CASES_64(128) DOLINE_CASES_64(192) }
    __builtin_unreachable();
  }

  unsigned floor_eight_;
  unsigned wall_nine_;
  std::uint8_t low_;
  std::uint8_t change_;
};

}  // namespace doline::DOLINE_ISA
