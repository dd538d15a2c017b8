// The interpreter of classic programs. Matches, filters and traces all run this one, each with its own view of the
// board. It is static, so each kernel has a copy of its own.
#pragma once

#include <cstdint>

#include "evolve/table/codes.hpp"

namespace doline {

struct Machine {
  std::int16_t r[register_count];
  int next;  ///< The instruction to run next.
};

/// A program, set up for a board.
struct ClassicCode {
  const Instruction* code;
  int length;
  ClassicRules rules;  ///< With its fuel definite.
  int width;
  int height;
};

/// What `look` gives for a cell on the board.
template <class View>
[[nodiscard, gnu::always_inline]] inline int seen_at(int cell, Sight sight, const View& view) {
  return sight == Sight::owner ? view.owner(cell) : static_cast<int>(view.taken(cell));
}

/// Watches nothing.
struct Unwatched {
  [[gnu::always_inline]] void called(const Instruction& /*call*/, const Machine& /*after*/, int /*cell*/) {}
  [[gnu::always_inline]] bool stop_at_jump(const Machine& /*machine*/, int /*target*/) { return false; }
};

/// The cell that a call's two registers name, or -1 if it is off the board.
[[nodiscard, gnu::always_inline]] inline int cell_at(const ClassicCode& program, int x, int y) {
  const auto column = static_cast<unsigned>(x - program.rules.origin);
  const auto row = static_cast<unsigned>(y - program.rules.origin);
  const auto width = static_cast<unsigned>(program.width);
  return column < width && row < static_cast<unsigned>(program.height) ? static_cast<int>(row * width + column) : -1;
}

/// Runs any instruction but `look` and `place`. Returns whether it is a jump that is taken.
[[gnu::always_inline]] inline bool calculate(const ClassicCode& program, const Instruction& now, std::int16_t* r) {
  // Operands are promoted to int, so nothing overflows, not even -32768 / -1, until the result wraps.
  const auto put = [&](int value) __attribute__((always_inline)) {
    r[now.a] = static_cast<std::int16_t>(value);
    return false;
  };
  switch (now.op) {
    case Op::set: return put(now.k);
    case Op::inc: return put(r[now.a] + now.k);
    case Op::add: return put(r[now.b] + r[now.c]);
    case Op::sub: return put(r[now.b] - r[now.c]);
    case Op::mul: return put(r[now.b] * r[now.c]);
    case Op::div: return put(r[now.c] == 0 ? 0 : r[now.b] / r[now.c]);
    case Op::mod: return put(r[now.c] == 0 ? 0 : r[now.b] % r[now.c]);
    case Op::jeq: return r[now.a] == r[now.b];
    case Op::jne: return r[now.a] != r[now.b];
    case Op::jlt: return r[now.a] < r[now.b];
    case Op::jmp: return true;
    default:
      put(program.width);
      r[now.b] = static_cast<std::int16_t>(program.height);
      return false;
  }
}

/// Runs one turn, and leaves it to the caller to mark the cell. `view.taken(cell)` says whether a cell is full, and
/// `view.owner(cell)` gives 0 for empty, 1 mine, 2 theirs or 3 rock. The watcher is told of each call, and may end the
/// turn at any jump, the one from the end to the start included. One that has a `shortcut` may run several instructions
/// itself.
template <class View, class Watcher>
static Turn run_turn(const ClassicCode program, Machine& machine, const View view, Watcher& watcher) {
  const Instruction* const end = program.code + program.length;
  const Instruction* next = program.code + machine.next;
  std::int16_t* const r = machine.r;
  int fuel = program.rules.fuel;
  int refused = 0;
  const auto ended = [&](int marked, bool out_of_fuel) {
    machine.next = next == end ? 0 : static_cast<int>(next - program.code);
    return Turn{marked, program.rules.fuel - fuel, refused, out_of_fuel};
  };
  while (fuel > 0) {
    if constexpr (requires { watcher.shortcut(0, r, fuel); }) {
      if (const int to = watcher.shortcut(static_cast<int>(next - program.code), r, fuel); to >= 0) {
        next = program.code + to;
        continue;
      }
    }
    const Instruction& now = *next++;
    --fuel;
    if (now.op == Op::place) {
      const int cell = cell_at(program, r[now.a], r[now.b]);
      watcher.called(now, machine, cell);
      if (cell >= 0 && !view.taken(cell)) return ended(cell, false);
      ++refused;
      if (program.rules.illegal == Illegal::pass) return ended(-1, false);
    } else if (now.op == Op::look) {
      const int cell = cell_at(program, r[now.b], r[now.c]);
      r[now.a] = static_cast<std::int16_t>(cell < 0 ? -1 : seen_at(cell, program.rules.sight, view));
      watcher.called(now, machine, cell);
    } else if (calculate(program, now, r)) {
      next = program.code + now.k;
      if (watcher.stop_at_jump(machine, now.k)) return ended(-1, false);
    } else if (now.op == Op::size) {
      watcher.called(now, machine, -1);
    }
    if (next == end) {
      next = program.code;
      if (watcher.stop_at_jump(machine, 0)) return ended(-1, false);
    }
  }
  return ended(-1, true);
}

}  // namespace doline
