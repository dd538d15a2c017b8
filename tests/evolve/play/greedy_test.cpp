#include "evolve/play/referee.hpp"
#include "evolve/population/evolution.hpp"
#include "tests/support/naive_game.hpp"

namespace doline {
namespace {

/// Where that player, as x, moves on a board of one game, on every instruction set.
std::string move_of(const Player& player, const Board& board, Win win) {
  const Game game = resolved({.board = board.size, .line = 5, .variant = {.diagonals = true, .win = win}});
  std::vector<int> cells;
  for (const Isa isa : available_isas()) {
    Memory memory;
    cells.push_back(Referee(game, {.isa = isa}).choose(player, memory, board, Mark::x, 0));
  }
  EXPECT_THAT(cells, testing::Each(cells[0]));
  return to_string(board.place_of(cells[0]));
}

/// Gomoku's board, with a cross of x around the empty cell 8,8, and four of `edge` from the bottom left corner.
Board board_with_edge_row(Mark edge) {
  Board board{{15, 15}};
  for (const int cell : {111, 113, 97, 127}) board[cell] = Mark::x;
  for (int x = 0; x < 4; ++x) board[14 * 15 + x] = edge;
  return board;
}

}  // namespace

TEST(Greedy, WinsOrBlocksOnlyWhereTheFirstLineWins) {
  const Player greedy = Player::built_in("greedy", {}).value();
  for (const Mark edge : {Mark::x, Mark::o}) {
    EXPECT_EQ(move_of(greedy, board_with_edge_row(edge), Win::first), "5,15");
    EXPECT_EQ(move_of(greedy, board_with_edge_row(edge), Win::most), "8,8");
  }
}

TEST(Greedy, WinsRatherThanBlocks) {
  Board board = board_with_edge_row(Mark::x);
  for (int x = 5; x < 9; ++x) board[3 * 15 + x] = Mark::o;
  EXPECT_EQ(move_of(Player::built_in("greedy", {}).value(), board, Win::first), "5,15");
}

TEST(Greedy, OnlyWeighsWindowsInARunOfSchemeOne) {
  const Player greedy = Player::built_in("greedy", {}).value();
  const Board board = board_with_edge_row(Mark::o);
  EXPECT_EQ(move_of(as_met_in({.scheme = 1}, greedy), board, Win::first), "8,8");
  EXPECT_EQ(move_of(as_met_in({}, greedy), board, Win::first), "5,15");
}

}  // namespace doline
