// Elo ratings from a round robin.
#pragma once

#include <vector>

#include "run/game/match_run.hpp"

namespace doline {

struct Rating {
  std::size_t player = 0;
  double elo = 0;    ///< A lead of 400 is odds of 10 to 1. The mean of all is 0.
  double error = 0;  ///< Half the width of the 95% interval of its lead over the well measured players.
};

/// The likeliest ratings, best first. Each match counts one more game, drawn, so that they are finite even if somebody
/// wins every game. The errors are those of the matches' scores, and do not tell whether one number can rank the
/// players.
[[nodiscard]] std::vector<Rating> elo_ratings(const RoundRobin& table);

}  // namespace doline
