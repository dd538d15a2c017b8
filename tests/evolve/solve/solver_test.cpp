#include "evolve/solve/solver.hpp"

#include <map>

#include "evolve/play/worst_case.hpp"
#include "tests/support/naive_game.hpp"

namespace doline {
namespace {

int exact_value(const Game& game) {
  return Solver(geometry_of(game)).value({0, 0, cells_with(game.empty_board(), Mark::empty)[0]});
}

int margin_of(const Board& board, const Game& game, int seat) {
  const auto points = naive::points(board, game.line, game.variant);
  return seat == 0 ? points[0] - points[1] : points[1] - points[0];
}

using Values = std::map<std::vector<Mark>, int>;

int minimax(Board& board, const Game& game, int seat, Values& known) {
  if (known.contains(board.marks)) return known[board.marks];
  if (naive::is_over(board, game.line, game.variant)) return known[board.marks] = margin_of(board, game, seat);
  int best = -999;
  for (const int cell : naive::choices(Player(), board, game.line, Mark::x, game.variant)) {
    board[cell] = mark_of(seat);
    best = std::max(best, -minimax(board, game, 1 - seat, known));
    board[cell] = Mark::empty;
  }
  return known[board.marks] = best;
}

int least_margin(const Board& board, const Game& game, const Player& player, int seat, int mover,
                 naive::Classic machine) {
  if (naive::is_over(board, game.line, game.variant)) return margin_of(board, game, seat);
  const std::vector<int> cells =
      mover == seat && player.policy().kind() == Kind::classic
          ? std::vector{naive::landed(board, machine.turn(player.program(), board, mark_of(seat)), game.variant)}
          : naive::choices(mover == seat ? player : Player(), board, game.line, mark_of(seat), game.variant);
  int least = 999;
  for (const int cell : cells) {
    Board next = board;
    if (cell != no_cell) next[cell] = mark_of(mover);
    least = std::min(least, least_margin(next, game, player, seat, 1 - mover, machine));
  }
  return least;
}

}  // namespace

TEST(Solver, GivesTheKnownValues) {
  EXPECT_EQ(exact_value({{3, 3}, 2}), 2);
  for (const Game& game : {Game{{3, 3}, 3}, {{4, 3}, 3}, {{4, 4}, 3}, {{4, 4}, 4}}) EXPECT_EQ(exact_value(game), 0);
  EXPECT_REFUSED(Solver(geometry_of({{8, 8}})), "too large to solve");
}

TEST(Solver, GivesThePublishedValuesOfOtherGames) {
  const auto value = [](const char* name, Extent board) {
    Game game = named_game(name);
    game.board = board;
    return exact_value(game);
  };
  EXPECT_EQ(value("tic-tac-toe", {3, 3}), 0);
  EXPECT_EQ(value("tic-tac-toe", {4, 3}), 1);
  for (const Extent board : {Extent{4, 4}, {5, 4}, {5, 5}}) EXPECT_EQ(value("connect-four", board), 0);
  EXPECT_EQ(value("connect-four", {6, 4}), -1);
  EXPECT_REFUSED(value("connect-four", {7, 6}), "at most 30 open cells");
  EXPECT_REFUSED(value("connect-four", {27, 1}), "too many columns");
}

TEST(Solver, AgreesWithPlainMinimaxAndPerfectAchievesIt) {
  Dice dice(1);
  for (int example = 0; example < 120; ++example) {
    const Variant variant = naive::variant_numbered(example % 3 == 0 ? 0 : example);
    const Extent largest = variant.gravity ? Extent{4, 3} : Extent{3, 3};
    Game game = naive::random_game(dice, dice.pick({Extent{3, 2}, {7, 1}, {2, 3}, {1, 5}, {2, 4}, largest}));
    game.variant = variant;
    Values known;
    Board board = game.empty_board();
    const int value = minimax(board, game, 0, known);
    ASSERT_EQ(exact_value(game), value) << to_string(game);
    const Referee referee(game, {});
    EXPECT_EQ(worst_case(referee, *Player::built_in("perfect", game), 0).margin, value);
    EXPECT_EQ(worst_case(referee, *Player::built_in("perfect", game), 1).margin, -value);
  }
}

TEST(Solver, ValuesEachMoveAsMinimaxDoesAlsoWhereLinesMustBeExact) {
  Dice dice(4);
  for (int example = 0; example < 64; ++example) {
    Game game{dice.pick({Extent{7, 1}, {4, 2}, {3, 3}, {2, 5}}), dice.pick({2, 3}), 0};
    game.variant = naive::variant_numbered(example);
    game.variant.exact_line = example >= 16;
    Values known;
    Board board = game.empty_board();
    Solver solver(geometry_of(game));
    for (int seat = 0; !naive::is_over(board, game.line, game.variant); seat = 1 - seat) {
      const CellSets sets(board, mark_of(seat));
      const auto values = solver.move_values({sets.mine[0], sets.theirs[0], sets.empty[0]});
      ASSERT_EQ(values.size(), landing_cells(board, game.variant).size());
      for (const auto [cell, value] : values) {
        Board next = board;
        next[cell] = mark_of(seat);
        ASSERT_EQ(value, -minimax(next, game, 1 - seat, known)) << to_string(game) << '\n' << to_string(next);
      }
      board[values[dice.bits() % values.size()][0]] = mark_of(seat);
    }
    EXPECT_EQ(worst_case(Referee(game, {}), *Player::built_in("perfect", game), 0).margin, exact_value(game));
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
    EXPECT_EQ(worst_case(Referee(game, {}), made_for_another, 0).margin, exact_value(game));
  }
  EXPECT_REFUSED(play_match({{8, 8}}, Player(), made_for_another, 2, 1), "the 8x8 board is too large to solve");
}

TEST(WorstCase, IsTheLeastOfAllGamesAndItsGameShowsIt) {
  Dice dice(2);
  for (int example = 0; example < 120; ++example) {
    Game game = naive::random_game(dice, dice.pick({Extent{3, 2}, {2, 3}, {6, 1}}));
    game.variant = naive::variant_numbered(example < 40 ? 0 : example / 2);
    const Player player = example % 5 == 0 ? *Player::built_in("greedy", game)
                                           : Player(naive::wild_program(dice.pick({Kind::classic, Kind::rater}), dice));
    const int seat = example % 2;
    const WorstCase worst = worst_case(Referee(game, {}), player, seat);
    Board board = game.empty_board();
    ASSERT_EQ(worst.margin, least_margin(board, game, player, seat, 0, {})) << example;
    for (std::size_t turn = 0; turn < worst.moves.size(); ++turn) {
      if (worst.moves[turn] != no_cell) board[worst.moves[turn]] = mark_of(static_cast<int>(turn % 2));
    }
    EXPECT_TRUE(naive::is_over(board, game.line, game.variant));
    EXPECT_EQ(margin_of(board, game, seat), worst.margin);
  }
}

}  // namespace doline
