// A run's ladder: the winners of its past play-offs, which tell whether it is still improving.
#pragma once

#include "evolve/match.hpp"
#include "evolve/population/evolution.hpp"

namespace doline {

/// Puts the state's champion on its ladder. A full one loses the rung that is missed least.
void add_rung(Evolution& state);

/// The ladder, and on top of it any later champion.
[[nodiscard]] std::vector<PastChampion> champions_of(const Evolution& state);

struct Trend {
  bool improving;
  std::int64_t generation;  ///< Of the newest champion.
  std::int64_t earlier;     ///< Of the one that decided it.
  MatchResult result;       ///< Between those two.
};

/// A run is improving if its newest champion clearly beats the last one that is at least `span` generations older, and
/// clearly loses to none of the three before that, as it might if it went in circles. Nothing if none is so old.
[[nodiscard]] std::optional<Trend> trend_of(const Evolution& state, std::int64_t span, const Referee& referee,
                                            const Context& context);

}  // namespace doline
