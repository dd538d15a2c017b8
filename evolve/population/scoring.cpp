#include "evolve/population/scoring.hpp"

#include "kernels/exec/parallel.hpp"

namespace doline {

Activity activity_of(std::span<const GameResult> results, const Game& game) {
  Activity activity{.games = std::ssize(results)};
  for (const GameResult& result : results) {
    activity.draws += result.points[0] == result.points[1] ? 1 : 0;
    activity.turns += std::max(0, result.turns - game.opening);
    activity.passes += result.passes[0] + result.passes[1];
  }
  return activity;
}

std::int64_t decayed(std::int64_t score, const EvolutionOptions& options) {
  if (options.scores == Scores::fresh || options.score_decay == 1) return 0;
  return score - static_cast<std::int64_t>(static_cast<double>(score) * options.score_decay);
}

void decay_scores(Island& island, const EvolutionOptions& options) {
  std::vector<Individual>& members = island.members;
  parallel_spans(std::ssize(members), 1024, [&](std::int64_t first, std::int64_t end) {
    for (Individual& member : std::span(members.data() + first, members.data() + end))
      member.score = decayed(member.score, options);
  });
}

}  // namespace doline
