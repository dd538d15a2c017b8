// The settings of an evolution.
#pragma once

#include "evolve/options.hpp"
#include "evolve/table/game_settings.hpp"

namespace doline {

namespace key {
inline constexpr Key players{"players"};
inline constexpr Key tournament{"tournament"};
inline constexpr Key generations{"generations"};
inline constexpr Key max_games{"max_games"};
inline constexpr Key islands{"islands"};
}  // namespace key

/// All but `spar_games`, which comes with an opponent.
[[nodiscard]] Settings settings_of(EvolutionOptions& options);

/// The same settings, whose help also gives the defaults of the other kinds of player: "256; for nets 16".
[[nodiscard]] Settings with_defaults_of_all_kinds(Settings settings);

}  // namespace doline
