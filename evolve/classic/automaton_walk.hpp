// Playing a classic program from its automaton, which automaton.hpp builds.
#pragma once

#include "evolve/classic/machine.hpp"

namespace doline {

/// A run of instructions that do not depend on the board, and the call after it that does, if it has one.
struct Stretch {
  static constexpr int longest = 32;

  // Bits of `ending`.
  static constexpr unsigned ends_if_empty = 1;
  static constexpr unsigned ends_if_taken = 2;
  static constexpr unsigned off_board = 4;  ///< The `place` ends the turn whatever `cell` holds.
  static constexpr unsigned unexplored = 8;

  /// The stretch after it. After a `look`, the first of one for each answer. If unexplored, an index into the frontier.
  std::uint16_t next;
  std::uint16_t cell;
  std::uint8_t length;
  std::uint8_t refused;  ///< Its `place` instructions.
  bool looks;
  std::uint8_t ending;
};

struct AutomatonCode {
  const Stretch* stretches;
  const Machine* frontier;
  const std::uint32_t* places;  ///< For each stretch, a bit for each instruction that is a `place`. Seldom read.
};

/// A program's memory during a game. It starts as zeros.
struct Walker {
  int at;    ///< The stretch; or -1 once the walk has left the automaton, and `machine` has taken over.
  int done;  ///< Instructions of it that earlier turns have run.
  Machine machine;
};

static_assert(sizeof(Walker) <= sizeof(Memory));
static_assert(alignof(Memory) % alignof(Walker) == 0);

[[nodiscard, gnu::always_inline]] inline Walker& walker_in(Memory& memory) {
  return *reinterpret_cast<Walker*>(memory.bytes);
}

/// Gives what `run_turn` would. `sight` is the program's.
template <Sight sight, class View>
[[gnu::always_inline]] inline Turn walk_turn(const ClassicCode& program, const AutomatonCode& automaton, Walker& walker,
                                             const View view) {
  const auto refused_in = [&](const Stretch* stretch, int instructions) __attribute__((always_inline)) {
    return __builtin_popcountll(automaton.places[stretch - automaton.stretches] &
                                ((std::uint64_t{1} << instructions) - 1));
  };
  const int full = program.rules.fuel;
  int fuel = full;
  int refused = 0;
  if (walker.at >= 0) {
    const Stretch* now = automaton.stretches + walker.at;
    fuel += walker.done;
    if (walker.done > 0) [[unlikely]]
      refused -= refused_in(now, walker.done);
    unsigned taken = 0;
    for (;;) {
      if (now->length > fuel) [[unlikely]] {
        walker.at = static_cast<int>(now - automaton.stretches);
        walker.done = fuel;
        return {-1, full, refused + refused_in(now, fuel), true};
      }
      fuel -= now->length;
      refused += now->refused;
      taken = view.taken(now->cell) ? 1 : 0;
      if (((now->ending >> taken) & 1) != 0) break;
      // As a branch, the next stretch can be fetched before the board has answered.
      const Stretch* after = automaton.stretches + now->next;
      if (now->looks) [[unlikely]]
        after += seen_at(now->cell, sight, view);
      now = after;
    }
    walker.at = now->next;
    walker.done = 0;
    if ((now->ending & Stretch::unexplored) == 0) {
      const bool placed = (taken | (now->ending & Stretch::off_board)) == 0;
      return {placed ? now->cell : -1, full - fuel, refused - (placed ? 1 : 0), false};
    }
    walker.at = -1;
    walker.machine = automaton.frontier[now->next];
  }
  ClassicCode rest = program;
  rest.rules.fuel = fuel;
  Unwatched nobody;
  const Turn turn = run_turn(rest, walker.machine, view, nobody);
  return {turn.cell, full - fuel + turn.instructions, refused + turn.refused, turn.out_of_fuel};
}

}  // namespace doline
