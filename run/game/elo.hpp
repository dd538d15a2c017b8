// Elo ratings from a round robin.
#pragma once

#include <optional>
#include <vector>

#include "run/game/match_run.hpp"

namespace doline {

struct Rating {
  std::size_t player = 0;
  double elo = 0;    ///< A lead of 400 is odds of 10 to 1.
  double error = 0;  ///< Half the width of its 95% interval. It is infinite if the games set no bound.
};

/// The likeliest ratings, best first, with a mean of 0, or else with 0 for the player `anchor`. Each match counts one
/// more game, drawn, so that they are finite even if somebody wins every game.
///
/// The games then do not bound the gap between those who won them all and the rest. So an error is that of the lead
/// over the anchor, or else over the mean of the players on the same side of every such gap. It does not tell whether
/// one number can rank the players.
[[nodiscard]] std::vector<Rating> elo_ratings(const RoundRobin& table, std::optional<std::size_t> anchor = {});

}  // namespace doline
