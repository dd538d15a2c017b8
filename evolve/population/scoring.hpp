// From games to the scores by which selection ranks an island.
#pragma once

#include <algorithm>
#include <span>

#include "evolve/population/island.hpp"
#include "evolve/table/codes.hpp"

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

[[nodiscard]] Activity activity_of(std::span<const GameResult> results, const Game& game);

/// For a game that ends with that lead in points.
[[nodiscard]] inline int reward_for(int lead, Reward reward) {
  return (reward == Reward::win ? 0 : lead) + (reward == Reward::margin ? 0 : std::clamp(lead, -1, 1));
}

/// With sharing, each game against an opponent puts this much in its purse, which those who beat it divide.
inline constexpr std::int64_t purse_per_game = 1000;

/// On a purse: 2 for a win, and 1 for a draw.
[[nodiscard]] inline int claim(int lead) { return 1 + std::clamp(lead, -1, 1); }

/// What is left of a score when a generation begins.
[[nodiscard]] std::int64_t decayed(std::int64_t score, const EvolutionOptions& options);
void decay_scores(Island& island, const EvolutionOptions& options);

}  // namespace doline
