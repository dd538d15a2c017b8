// Describing a generation, for the history.
#pragma once

#include "evolve/evolve.hpp"
#include "evolve/population/tournament.hpp"

namespace doline {

/// The one with the highest score, given that each island's best is in front. The first island must have a member.
[[nodiscard]] const Individual& leader_of(std::span<const Island> islands);

struct Census {
  GenerationRecord record;  ///< From `draw_share` to `best_score`.
  Individual leader;
};

/// Of all ranks' islands and games.
[[nodiscard]] Census take_census(std::span<const Island> own, const Activity& activity, const EvolutionOptions& options,
                                 const Team& team);

}  // namespace doline
