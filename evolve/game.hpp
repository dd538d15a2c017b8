// The rules of the game.
#pragma once

#include <functional>

#include "evolve/board.hpp"
#include "kernels/bit_grid.hpp"
#include "kernels/values.hpp"

namespace doline {

/// An opening of 4 marks, or fewer on a board of under 16 open cells.
inline constexpr int usual_opening = -1;

/// The arena that is a new cave for each pair of games.
inline constexpr std::string_view cave_arena = "cave";

struct Game {
  Extent board{5, 4};
  int line = 4;
  int opening = usual_opening;  ///< Marks placed at random before the players start.

  /// Wall is rock. Either one arena of the board's size, or a new one for each pair of games, or neither.
  BitGrid arena{};
  std::function<BitGrid(Seed)> draw_arena{};

  Variant variant{};

  /// `draw_arena` gives the caves of `arena=cave`, so a file can name it. Any other function is not stored.
  bool in_caves = false;

  [[nodiscard]] int cells() const { return static_cast<int>(board.cells()); }

  /// The board with its rock, before the opening. `pair` is the key of a pair of games.
  [[nodiscard]] Board empty_board(std::uint64_t pair = 0) const;
};

/// The arena that gives a board's rock.
[[nodiscard]] BitGrid rock_of(const Board& board);

/// `tic-tac-toe`, `connect-four` or `gomoku`. Throws InputError for any other name.
[[nodiscard]] Game named_game(std::string_view name);

/// As "7x6, lines of 4, diagonals, gravity, first line wins".
[[nodiscard]] std::string to_string(const Game& game);

/// The game with its opening made definite. Throws InputError if the rules make no sense together.
[[nodiscard]] Game resolved(Game game);

}  // namespace doline
