#include "evolve/play/matches.hpp"
#include "evolve/play/skills.hpp"
#include "evolve/table/positions.hpp"
#include "tests/support/naive_game.hpp"

namespace doline {

TEST(ExactLine, ALongerLineCountsForNothing) {
  const Board board = parse_board("xxxx.xxx\nooo.....");
  EXPECT_EQ(score(board, 3).points, (std::array{3, 1}));
  EXPECT_EQ(score(board, 3, {.exact_line = true}).points, (std::array{1, 1}));
}

TEST(ExactLine, GamesAndSkillsFollowThePlainRules) {
  Dice dice(1);
  for (int example = 0; example < 48; ++example) {
    Game game{{dice.between(4, 10), dice.between(3, 8)}, dice.pick({2, 3, 4})};
    game.variant = naive::variant_numbered(example);
    game.variant.exact_line = true;
    const Referee referee(game, {});
    const Player greedy = Player::built_in("greedy", game).value();
    record_match(referee, greedy, Player(), 2, dice.bits(), [&](const GameRecord& record) {
      Board board = record.start;
      std::int64_t chances = 0;
      for (int turn = 0; const int move : record.moves) {
        ASSERT_FALSE(naive::is_over(board, game.line, game.variant));
        const Mark mine = mark_of(turn % 2);
        if (turn >= record.opening && turn % 2 == record.first) {
          EXPECT_EQ(std::ranges::count(naive::choices(greedy, board, game.line, mine, game.variant), move), 1);
          chances += naive::completing(board, landing_cells(board, game.variant), game.line, mine, game.variant).empty()
                         ? 0
                         : 1;
        }
        board[move] = mine;
        ++turn;
      }
      EXPECT_TRUE(naive::is_over(board, game.line, game.variant));
      std::array points = naive::points(board, game.line, game.variant);
      EXPECT_EQ(score(board, game.line, game.variant).points, points);
      if (record.first == 1) std::ranges::reverse(points);
      EXPECT_EQ(record.points, points);
      std::array<Skills, 2> skills{};
      add_game(skills, record, referee.game());
      EXPECT_EQ(skills[0].completes.turns, chances);
    });
  }
}

TEST(Openings, GamesBeginWithTheGivenPositionsAndCountTheirLines) {
  const Game game{.board = {4, 4}, .line = 2, .variant = {.gravity = true}};
  const std::vector<NumberedPosition> positions =
      parse_positions("..../x.../x.../o..o\n....\n....\nx...\no..x\n\n..../..../..../....");
  ASSERT_EQ(positions.size(), 3U);
  std::vector<Moves> openings(positions.size());
  std::ranges::transform(positions, openings.begin(),
                         [&](const auto& one) { return moves_leading_to(one.board, game); });
  std::size_t number = 0;
  const Referee referee(game, {}, openings);
  const MatchResult recorded = record_match(referee, Player(), Player(), 12, 1, [&](const GameRecord& record) {
    Board board = record.start;
    for (int turn = 0; const int move : record.moves) {
      if (turn == record.opening) {
        EXPECT_EQ(board.marks, positions[number / 2 % 3].board.marks);
      }
      board[move] = mark_of(turn++ % 2);
    }
    EXPECT_EQ(record.points.at(number++ % 2), naive::points(board, game.line, game.variant)[0]);
  });
  EXPECT_EQ(recorded.points, play_match(referee, Player(), Player(), 12, 1).points);
}

}  // namespace doline
