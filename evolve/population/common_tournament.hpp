// A tournament that can tell a better player from a lucky one.
//
// All members of an island play the same games: the same opponents, openings and random moves. A child then plays just
// as its parent does until its mutation matters, so the difference of their scores has little noise. The tournament is
// also a race: after each stage only the better half goes on, to twice as many games.
#pragma once

#include "evolve/play/referee.hpp"
#include "evolve/population/scoring.hpp"

namespace doline {

/// As `hold_tournament`.
Activity hold_common_tournament(IslandRange own, const EvolutionOptions& options, std::int64_t generation,
                                const Player& sparring, const Referee& referee, const Context& context);

}  // namespace doline
