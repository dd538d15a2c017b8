#include "evolve/option_data.hpp"

#include <algorithm>

namespace doline {

int EvolutionOptions::children() const {
  // The small addition keeps 0.29 of 100 from being 28.
  return replace == 0 ? 0 : std::clamp(static_cast<int>(replace * population + 1e-6), 1, population / 2);
}

int EvolutionOptions::field(int stage) const { return std::max(2, population >> stage); }

std::int64_t EvolutionOptions::games_per_generation() const {
  if (tournament == Tournament::common) {
    std::int64_t games = std::int64_t{population} * training_games();
    for (int stage = 0; stage <= race; ++stage)
      games += field(stage) * (std::int64_t{2 * rounds + hall_games + spar_games} << stage);
    return islands * games;
  }
  return islands * (std::int64_t{rounds} * (population / 2) * 2 +
                    std::int64_t{population} * (hall_games + spar_games + training_games()));
}

std::int64_t EvolutionOptions::goal() const {
  return max_games == 0 ? generations : std::min(generations, max_games / games_per_generation());
}

}  // namespace doline
