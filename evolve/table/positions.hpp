// Positions that users give: to solve, or to open games with.
#pragma once

#include <string_view>
#include <vector>

#include "evolve/game.hpp"

namespace doline {

struct NumberedPosition {
  std::int64_t line;  ///< On which it begins in its text.
  Board board;
};

/// Boards as `parse_board` reads them, with an empty line between two; or a board a line, with / between its rows.
/// Throws InputError, naming the line.
[[nodiscard]] std::vector<NumberedPosition> parse_positions(std::string_view text);

/// Its marks as moves, x's and o's in turn. Throws InputError unless it has the game's size and rock, and the game can
/// reach it and go on from it.
[[nodiscard]] Moves moves_leading_to(const Board& position, const Game& game);

}  // namespace doline
