// A game told turn by turn.
#pragma once

#include <functional>
#include <string_view>

#include "evolve/play/matches.hpp"

namespace doline {

/// Writes each turn with its board, and what the player can tell of it: its calls and registers, or its ratings.
void trace_game(const Referee& referee, const Player& a, const Player& b, const GameRecord& game,
                const std::function<void(std::string_view)>& write);

}  // namespace doline
