// From the names that a user writes to games and players.
#pragma once

#include <string>

#include "evolve/player.hpp"
#include "kernels/context.hpp"

namespace doline {

/// The arena that is a new cave for each pair of games.
inline constexpr std::string_view cave_arena = "cave";

[[nodiscard]] Setting arena_setting(std::string& arena);

/// Puts rock on the board: none, `cave_arena`, or a grid's file, which also sets the board's size unless that was
/// given. Throws InputError.
void set_arena(Game& game, const std::string& arena, const Given& given);

/// A program's file, a checkpoint or a run's folder. Throws InputError, naming it.
[[nodiscard]] Program load_program(const std::string& name, const Context& context);

/// Any of those, or a built-in. `rules` replace those of a classic program's own.
[[nodiscard]] Player load_player(const std::string& name, const Game& game, const Context& context,
                                 const Record& rules = {});

}  // namespace doline
