// Measuring a run's champion against the built-in players. Selection never sees it.
#pragma once

#include "evolve/population/evolution.hpp"

namespace doline {

/// Whether the history has a gauge after that generation. The run's goal has no part in it, so a run that is extended
/// has the history of one that went straight there.
[[nodiscard]] bool is_gauged(const EvolutionOptions& options, std::int64_t generation);

/// Against each opponent, after that many generations.
[[nodiscard]] std::int64_t gauge_games(const EvolutionOptions& options, std::int64_t generation);

/// Of the state's champion, which it must have.
[[nodiscard]] Gauge take_gauge(const Evolution& state, const Referee& referee, const Context& context);

}  // namespace doline
