// A small board's exact value, or a player's worst case on it.
#pragma once

#include "evolve/play/worst_case.hpp"
#include "run/game/game_setup.hpp"

namespace doline {

struct SolveRequest {
  GameRequest setup{0};
  std::string player{};
  Given given{};
};

[[nodiscard]] Settings settings_of(SolveRequest& request);

struct SolveOutcome {
  Game game;
  std::optional<int> value{};      ///< Without a player: the first seat's margin when both play their best.
  std::vector<WorstCase> worst{};  ///< With one: for each seat.
};

/// Throws InputError if the board is too large.
[[nodiscard]] SolveOutcome run_solve(SolveRequest request, const Context& context);

}  // namespace doline
