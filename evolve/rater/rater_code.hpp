// A compiled rater, as its kernels take it: plain data only.
#pragma once

#include "evolve/table/codes.hpp"

namespace doline {

/// A rater keeps its values in numbered places: the four planes, zero, some values that are the same for all four
/// quarter turns, and then those that are not.
inline constexpr int zero_place = 4;
inline constexpr int first_turning = zero_place + 1 + 6;
inline constexpr int rater_places = first_turning + register_count + 1;

struct RaterOperand {
  std::uint8_t place;
  std::uint8_t offset[4];  ///< For each quarter turn.
};

/// One instruction of a compiled rater. Its target is never one of its operands.
struct RaterStep {
  Op op;  ///< `set`, `add`, `sub`, `mul`, `min`, `max`, or `shift` to copy the right operand.
  std::uint8_t target;
  std::int8_t constant;
  RaterOperand left;
  RaterOperand right;
};

struct RaterCode : PlayerCode {
  const RaterStep* steps;
  int step_count;
  int shared_steps;  ///< The first steps, whose values are the same for all four turns.
  int rating_place;
  unsigned fixed_places_read;  ///< A bit for each plane, and for zero.
};

}  // namespace doline
