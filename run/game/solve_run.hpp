// A small board's exact value, or a player's worst case on it.
#pragma once

#include "evolve/play/worst_case.hpp"
#include "io/base/json.hpp"
#include "run/game/game_setup.hpp"

namespace doline {

struct SolveRequest {
  GameRequest setup{0};
  std::string player{};
  std::string position{};  ///< A file.
  Given given{};
};

[[nodiscard]] Settings settings_of(SolveRequest& request);

struct SolveOutcome {
  Game game;
  std::optional<int> value{};      ///< Without a player: the first seat's margin when both play their best.
  std::vector<WorstCase> worst{};  ///< With one: for each seat.

  /// With a position, `value` is the mover's margin there. Each move has its cell and its value.
  std::optional<Board> position{};
  std::vector<std::array<int, 2>> moves{};
};

/// By the numbers of marks.
[[nodiscard]] Mark mover_in(const Board& position);

/// As `Solver::move_values`, for that side.
[[nodiscard]] std::vector<std::array<int, 2>> solve_moves(const Board& position, Mark mover, const Game& game,
                                                          const Context& context);

void write_solution(JsonWriter& json, const SolveOutcome& outcome);

/// Throws InputError if the board is too large.
[[nodiscard]] SolveOutcome run_solve(SolveRequest request, const Context& context);

}  // namespace doline
