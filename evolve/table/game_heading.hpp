// A game as the words that follow the kind in a program's first line: `board=7x6 line=4 gravity=true arena=cave`.
#pragma once

#include "evolve/table/game_settings.hpp"

namespace doline {

/// `board`, `line`, the variant and `arena`. A fixed arena is its rows, parted by `/`, with 1 for rock and 0 for floor.
[[nodiscard]] Settings heading_settings(Game& game);

/// The board and the line, and whatever else differs from the original game.
[[nodiscard]] std::string game_heading(Game game);

}  // namespace doline
