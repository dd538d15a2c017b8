#include "evolve/solve/solver.hpp"

#include "evolve/play/worst_case.hpp"
#include "tests/support/naive_game.hpp"

namespace doline {
namespace {

int exact_value(const Game& game) {
  return Solver(ground_of(game)).value({0, 0, cells_with(game.empty_board(), Mark::empty)[0]});
}

int margin_of(const Board& board, int line, int seat) {
  const auto points = score(board, line).points;
  return seat == 0 ? points[0] - points[1] : points[1] - points[0];
}

int minimax(Board& board, int line, int seat) {
  if (board.count(Mark::empty) == 0) return margin_of(board, line, seat);
  int best = -999;
  for (const int cell : board.empty_cells()) {
    board[cell] = mark_of(seat);
    best = std::max(best, -minimax(board, line, 1 - seat));
    board[cell] = Mark::empty;
  }
  return best;
}

int least_margin(const Board& board, int line, const Player& player, int seat, int mover, naive::Classic machine) {
  std::vector<int> cells = board.empty_cells();
  if (cells.empty()) return margin_of(board, line, seat);
  if (mover == seat) {
    cells = player.is(Kind::classic) ? std::vector{machine.turn(player.program(), board, mark_of(seat))}
                                     : naive::choices(player, board, line, mark_of(seat));
  }
  int least = 999;
  for (const int cell : cells) {
    Board next = board;
    if (cell != no_cell) next[cell] = mark_of(mover);
    least = std::min(least, least_margin(next, line, player, seat, 1 - mover, machine));
  }
  return least;
}

}  // namespace

TEST(Solver, GivesTheKnownValues) {
  EXPECT_EQ(exact_value({{3, 3}, 2}), 2);
  for (const Game& game : {Game{{3, 3}, 3}, {{4, 3}, 3}, {{4, 4}, 3}, {{4, 4}, 4}}) EXPECT_EQ(exact_value(game), 0);
  EXPECT_REFUSED(Solver(ground_of({{8, 8}})), "too large to solve");
}

TEST(Solver, AgreesWithPlainMinimaxAndPerfectAchievesIt) {
  Dice dice(1);
  for (int example = 0; example < 20; ++example) {
    const Game game = naive::random_game(dice, dice.pick({Extent{3, 2}, {7, 1}, {2, 3}, {1, 5}}));
    Board board = game.empty_board();
    const int value = minimax(board, game.line, 0);
    ASSERT_EQ(exact_value(game), value);
    const Referee referee(game, best_isa());
    EXPECT_EQ(worst_case(referee, *Player::built_in("perfect", game), 0).margin, value);
    EXPECT_EQ(worst_case(referee, *Player::built_in("perfect", game), 1).margin, -value);
  }
}

TEST(Perfect, PlaysTheGameThatItIsInWhicheverItWasMadeFor) {
  const Player made_for_another = *Player::built_in("perfect", {{2, 2}, 2});
  Game rocky{{4, 3}, 3, 0, BitGrid({4, 3})};
  rocky.arena.set({1, 1}, true);
  for (const Game& game : {Game{{4, 3}, 3, 0}, {{4, 3}, 2, 0}, rocky, {{3, 4}, 3, 2}}) {
    const MatchResult result = play_match(game, made_for_another, Player(), 60, 1);
    const MatchResult expected = play_match(game, *Player::built_in("perfect", game), Player(), 60, 1);
    EXPECT_EQ(result.points, expected.points);
    EXPECT_EQ(worst_case(Referee(game, best_isa()), made_for_another, 0).margin, exact_value(game));
  }
  EXPECT_REFUSED(play_match({{8, 8}}, Player(), made_for_another, 2, 1), "the 8x8 board is too large to solve");
}

TEST(WorstCase, IsTheLeastOfAllGamesAndItsGameShowsIt) {
  Dice dice(2);
  for (int example = 0; example < 40; ++example) {
    const Game game = naive::random_game(dice, dice.pick({Extent{3, 2}, {2, 3}, {6, 1}}));
    const Player player = example % 5 == 0 ? *Player::built_in("greedy", game)
                                           : Player(naive::wild_program(dice.pick({Kind::classic, Kind::rater}), dice));
    const int seat = example % 2;
    const WorstCase worst = worst_case(Referee(game, best_isa()), player, seat);
    Board board = game.empty_board();
    ASSERT_EQ(worst.margin, least_margin(board, game.line, player, seat, 0, {})) << example;
    for (std::size_t turn = 0; turn < worst.moves.size(); ++turn) {
      if (worst.moves[turn] != no_cell) board[worst.moves[turn]] = mark_of(static_cast<int>(turn % 2));
    }
    EXPECT_EQ(board.count(Mark::empty), 0);
    EXPECT_EQ(margin_of(board, game.line, seat), worst.margin);
  }
}

}  // namespace doline
