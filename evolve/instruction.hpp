// The instructions of both kinds of program, as plain data. docs/programs.md says what they do.
#pragma once

#include <cstdint>

namespace doline {

/// The numbers are stored in checkpoints.
enum class Op : std::uint8_t {
  set,
  add,
  sub,
  mul,  // both kinds
  inc,
  div,
  mod,
  jeq,
  jne,
  jlt,
  jmp,
  size,
  look,
  place,  // classic
  min,
  max,
  look_plane,
  shift,
  addshift,  // rater
};

enum class Plane : std::uint8_t { mine, theirs, empty, owner };

inline constexpr int register_count = 8;
inline constexpr int max_offset = 7;

/// Fields that an instruction does not use are 0.
struct Instruction {
  Op op = Op::set;
  std::uint8_t a = 0;  ///< Registers, in the order written. A rater's `look` has its plane in `b`.
  std::uint8_t b = 0;
  std::uint8_t c = 0;
  std::int16_t k = 0;  ///< A constant, or a jump's target.
  std::int8_t dx = 0;
  std::int8_t dy = 0;

  friend bool operator==(const Instruction&, const Instruction&) = default;
};

/// What `look` tells of a cell that is not empty: only that, or whose it is.
enum class Sight { taken, owner };

/// What follows a `place` on a full or missing cell.
enum class Illegal { retry, pass };

/// How a classic program meets the game.
struct ClassicRules {
  int origin = 1;  ///< The coordinate of the first column and row: 0 or 1.
  Sight sight = Sight::taken;
  Illegal illegal = Illegal::retry;
  int fuel = 0;  ///< Instructions a turn; 0 for 8 a cell.

  friend bool operator==(const ClassicRules&, const ClassicRules&) = default;
};

}  // namespace doline
