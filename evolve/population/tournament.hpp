// One generation's games, for every kind of program and any number of islands.
#pragma once

#include "evolve/options.hpp"
#include "evolve/play/referee.hpp"
#include "evolve/population/scoring.hpp"

namespace doline {

/// Plays the generation's games and adds them to the scores. If it throws Interrupted, nothing has changed.
Activity hold_tournament(IslandRange own, const EvolutionOptions& options, std::int64_t generation,
                         const Player& sparring, const Referee& referee, const Context& context);

}  // namespace doline
