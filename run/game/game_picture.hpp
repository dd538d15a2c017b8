// A game as a picture of its turns, or as an animation, with the mover's ratings as a heat map.
#pragma once

#include "evolve/play/matches.hpp"
#include "io/base/output_file.hpp"

namespace doline {

/// A .png shows at most 100 turns, evenly spread.
void write_game_picture(const Path& path, const Referee& referee, const Player& a, const Player& b,
                        const GameRecord& game);

}  // namespace doline
