// Taking up a stored evolution again: as it was, steered, or as a fork.
#pragma once

#include "run/game/evolve_run.hpp"

namespace doline {

/// Whichever of `generations`, `max_games` and `time` is given alone is the limit that holds.
void settle_limits(EvolveRequest& request);

/// The state from which the runner's folder goes on. It resolves the request's options. Throws InputError.
[[nodiscard]] Evolution resume_evolution(EvolveRequest& request, Runner& runner, const Context& context);

/// Hands over the history of the run that has that checkpoint, up to it. Throws InputError if some is missing.
void replay_history_to(const Path& checkpoint, const std::function<void(Row)>& take);

}  // namespace doline
