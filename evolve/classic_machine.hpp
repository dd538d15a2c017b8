// The interpreter of classic programs. Matches, filters and traces all run this one, each with its own view of the
// board. It is static, so each kernel has a copy of its own.
#pragma once

#include <cstdint>

#include "evolve/instruction.hpp"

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

struct Turn {
  int cell;  ///< Or -1 for a pass.
  int instructions;
  int refused;
  bool out_of_fuel;
};

/// `run_turn`'s view of sets of cells, a bit a cell, of which there are at most `words` words.
template <int words>
struct BitView {
  const std::uint64_t* mine;
  const std::uint64_t* theirs;
  const std::uint64_t* empty;

  [[gnu::always_inline]] static bool has(const std::uint64_t* cells, int cell) {
    return ((cells[words == 1 ? 0 : cell >> 6] >> (cell & 63)) & 1) != 0;
  }
  [[nodiscard, gnu::always_inline]] bool taken(int cell) const { return !has(empty, cell); }
  [[nodiscard, gnu::always_inline]] int owner(int cell) const {
    return !taken(cell) ? 0 : has(mine, cell) ? 1 : has(theirs, cell) ? 2 : 3;
  }
};

/// Watches nothing.
struct Unwatched {
  [[gnu::always_inline]] void called(const Instruction& /*call*/, const Machine& /*after*/, int /*cell*/) {}
  [[gnu::always_inline]] bool stop_at_jump(const Machine& /*machine*/, int /*target*/) { return false; }
};

// Each instruction ends in its own jump to the next, by GNU's labels as values. `place` is tested for first, since a
// quarter of what evolved programs run is that.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"

/// Runs one turn, and leaves it to the caller to mark the cell. `view.taken(cell)` says whether a cell is full, and
/// `view.owner(cell)` gives 0 for empty, 1 mine, 2 theirs or 3 rock. The watcher is told of each call, and may end the
/// turn at any jump, the one from the end to the start included.
template <class View, class Watcher>
static Turn run_turn(const ClassicCode& program, Machine& machine, const View view, Watcher& watcher) {
  static const void* const handlers[] = {&&set, &&add, &&sub, &&mul, &&inc,  &&div,  &&mod,
                                         &&jeq, &&jne, &&jlt, &&jmp, &&size, &&look, &&place};  // In the order of Op.
  const auto width = static_cast<unsigned>(program.width);
  const auto height = static_cast<unsigned>(program.height);
  const int origin = program.rules.origin;
  const Instruction* const code = program.code;
  const Instruction* const end = code + program.length;
  std::int16_t* const r = machine.r;
  const Instruction* now = code + machine.next;
  int fuel = program.rules.fuel;
  int refused = 0;
  int cell = -1;
  // Operands are promoted to int, so nothing overflows, not even -32768 / -1, until the result wraps.
  const auto put = [&](int value) { r[now->a] = static_cast<std::int16_t>(value); };
  const auto cell_at = [&](int x, int y) {
    const auto column = static_cast<unsigned>(x - origin);
    const auto row = static_cast<unsigned>(y - origin);
    return column < width && row < height ? static_cast<int>(row * width + column) : -1;
  };
  const auto ended = [&](int marked, bool out_of_fuel) {
    machine.next = now == end ? 0 : static_cast<int>(now - code);
    return Turn{marked, program.rules.fuel - fuel, refused, out_of_fuel};
  };

#define DOLINE_RUN                                              \
  if (__builtin_expect(--fuel == 0, 0)) return ended(-1, true); \
  if (now->op == Op::place) goto place;                         \
  goto* handlers[static_cast<int>(now->op)]
#define DOLINE_NEXT                                 \
  if (__builtin_expect(++now == end, 0)) goto wrap; \
  DOLINE_RUN
#define DOLINE_JUMP                                                                         \
  now = code + now->k;                                                                      \
  if (watcher.stop_at_jump(machine, static_cast<int>(now - code))) return ended(-1, false); \
  DOLINE_RUN

  goto* handlers[static_cast<int>(now->op)];
  // clang-format off
set: put(now->k); DOLINE_NEXT;
inc: put(r[now->a] + now->k); DOLINE_NEXT;
add: put(r[now->b] + r[now->c]); DOLINE_NEXT;
sub: put(r[now->b] - r[now->c]); DOLINE_NEXT;
mul: put(r[now->b] * r[now->c]); DOLINE_NEXT;
div: put(r[now->c] == 0 ? 0 : r[now->b] / r[now->c]); DOLINE_NEXT;
mod: put(r[now->c] == 0 ? 0 : r[now->b] % r[now->c]); DOLINE_NEXT;
jeq: if (r[now->a] == r[now->b]) { DOLINE_JUMP; } DOLINE_NEXT;
jne: if (r[now->a] != r[now->b]) { DOLINE_JUMP; } DOLINE_NEXT;
jlt: if (r[now->a] < r[now->b]) { DOLINE_JUMP; } DOLINE_NEXT;
jmp: DOLINE_JUMP;
  // clang-format on
size:
  put(program.width);
  r[now->b] = static_cast<std::int16_t>(program.height);
  watcher.called(*now, machine, -1);
  DOLINE_NEXT;
look:
  cell = cell_at(r[now->b], r[now->c]);
  put(cell < 0 ? -1 : program.rules.sight == Sight::owner ? view.owner(cell) : static_cast<int>(view.taken(cell)));
  watcher.called(*now, machine, cell);
  DOLINE_NEXT;
place:
  cell = cell_at(r[now->a], r[now->b]);
  watcher.called(*now, machine, cell);
  if (cell < 0 || view.taken(cell)) {
    ++refused;
    if (program.rules.illegal == Illegal::retry) {
      DOLINE_NEXT;
    }
    cell = -1;
  }
  ++now;
  --fuel;
  return ended(cell, false);
wrap:
  now = code;
  if (watcher.stop_at_jump(machine, 0)) return ended(-1, false);
  DOLINE_RUN;

#undef DOLINE_RUN
#undef DOLINE_NEXT
#undef DOLINE_JUMP
}

#pragma GCC diagnostic pop

}  // namespace doline
