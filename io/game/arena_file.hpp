// A game's arena, as the files of runs and of players have it.
#pragma once

#include "evolve/player.hpp"
#include "io/base/hdf5.hpp"

namespace doline {

/// Gives the game a new cave for each pair of games.
void use_cave_arenas(Game& game);

/// A text can only name `arena=cave`. This gives such a program's game the means to draw its caves.
[[nodiscard]] Player parse_player(std::string_view text);

/// A fixed arena is the dataset `rock`.
void write_rock(Hdf5Writer& file, const Game& game);

/// Gives a game, whose board is set, any `rock`, or the caves that the attribute `arena` of that group names.
void read_arena(const Hdf5Reader& file, const std::string& group, Game& game);

}  // namespace doline
