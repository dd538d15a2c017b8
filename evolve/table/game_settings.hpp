// The settings of a game, and of the machine on which classic programs play it.
#pragma once

#include "evolve/game.hpp"
#include "evolve/instruction.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key game{"game"};
inline constexpr Key board{"board"};
inline constexpr Key line{"line"};
inline constexpr Key opening{"opening"};
inline constexpr Key diagonals{"diagonals"};
inline constexpr Key exact_line{"exact_line"};
inline constexpr Key gravity{"gravity"};
inline constexpr Key win{"win"};
inline constexpr Key arena{"arena"};
inline constexpr Key sight{"sight"};
inline constexpr Key fuel{"fuel"};
}  // namespace key

inline constexpr std::string_view game_group = "The game";

/// Those that `named_game` takes.
[[nodiscard]] const std::vector<std::string>& game_names();

/// `diagonals`, `gravity` and `win`.
[[nodiscard]] Settings settings_of(Variant& variant);

/// `game`, `board`, `line`, `opening` and those.
[[nodiscard]] Settings settings_of(Game& game);

[[nodiscard]] Settings settings_of(ClassicRules& rules);

}  // namespace doline
