// A classic program as a finite automaton.
//
// Between two calls that touch the board, a program does the same thing from the same registers. Leaving aside the
// registers that can no longer matter, an evolved program has only some dozens of such states. So each stretch between
// calls is run once, beforehand, and a game only steps from one to the next. A loop with no way out closes on itself.
#pragma once

#include <vector>

#include "evolve/classic/automaton_walk.hpp"
#include "evolve/kind/instruction_form.hpp"
#include "kernels/geometry.hpp"

namespace doline {

/// For `run_turn`. It is valid while the program lives.
[[nodiscard]] ClassicCode classic_code(const Program& program, Extent board);

struct Automaton {
  std::vector<Stretch> stretches{};     ///< A game starts with the first.
  std::vector<Machine> frontier{};      ///< Where the interpreter takes over.
  std::vector<std::uint32_t> places{};  ///< As in AutomatonCode.
};

/// Explores the states nearest the start, with about the work of playing `games` games.
[[nodiscard]] Automaton build_automaton(const ClassicCode& program, int games);

}  // namespace doline
