// From plain games and boards to sets of cells.
#pragma once

#include <cstdint>
#include <vector>

#include "evolve/game.hpp"
#include "evolve/table/codes.hpp"

namespace doline {

/// All of a game that a player may be set up for.
struct GameGeometry {
  Extent board;
  int line = 0;
  std::uint64_t open = 0;  ///< Those of the first 64 cells that are not rock in every game.
  Variant variant{};

  friend bool operator==(const GameGeometry&, const GameGeometry&) = default;
};

[[nodiscard]] GameGeometry geometry_of(const Game& game);

/// The empty board with only the rock that every game has.
[[nodiscard]] Board common_board(const Game& game);

/// The cells of a board that hold a mark, as the kernels take them.
[[nodiscard]] std::vector<std::uint64_t> cells_with(const Board& board, Mark mark);

using WideView = BitView<max_board_words>;

/// A board from one side.
struct CellSets {
  CellSets(const Board& board, Mark own);

  [[nodiscard]] WideView view() const { return {mine.data(), theirs.data(), empty.data()}; }

  std::vector<std::uint64_t> mine;
  std::vector<std::uint64_t> theirs;
  std::vector<std::uint64_t> empty;
};

}  // namespace doline
