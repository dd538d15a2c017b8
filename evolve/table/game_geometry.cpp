#include "evolve/table/game_geometry.hpp"

namespace doline {

GameGeometry geometry_of(const Game& game) {
  check_extent(game.board);
  return {game.board, game.line, cells_with(common_board(game), Mark::empty).front(), game.variant};
}

Board common_board(const Game& game) {
  return game.draw_arena || game.in_caves ? Board{game.board} : game.empty_board();
}

std::vector<std::uint64_t> cells_with(const Board& board, Mark mark) {
  std::vector<std::uint64_t> words((board.marks.size() + 63) / 64);
  for (std::size_t cell = 0; cell < board.marks.size(); ++cell) {
    if (board.marks[cell] == mark) words[cell / 64] |= std::uint64_t{1} << (cell % 64);
  }
  return words;
}

CellSets::CellSets(const Board& board, Mark own)
    : mine(cells_with(board, own)),
      theirs(cells_with(board, own == Mark::x ? Mark::o : Mark::x)),
      empty(cells_with(board, Mark::empty)) {}

}  // namespace doline
