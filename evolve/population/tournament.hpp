// One generation's games, for every kind of program and any number of islands.
#pragma once

#include "evolve/options.hpp"
#include "evolve/play/referee.hpp"
#include "evolve/population/island.hpp"

namespace doline {

/// Of the games in one generation.
struct Activity {
  std::int64_t games = 0;
  std::int64_t draws = 0;
  std::int64_t turns = 0;  ///< After the opening.
  std::int64_t passes = 0;

  friend Activity operator+(const Activity& a, const Activity& b) {
    return {a.games + b.games, a.draws + b.draws, a.turns + b.turns, a.passes + b.passes};
  }
};

/// Plays the generation's games and adds them to the scores. If it throws Interrupted, nothing has changed.
Activity hold_tournament(IslandRange own, const EvolutionOptions& options, std::int64_t generation,
                         const Player& sparring, const Referee& referee, const Context& context);

}  // namespace doline
