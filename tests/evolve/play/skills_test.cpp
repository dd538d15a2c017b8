#include "evolve/play/skills.hpp"

#include "tests/support/naive_game.hpp"
#include "tests/support/testing.hpp"

namespace doline {

TEST(Skills, CountWhatTryingEveryMoveShows) {
  Dice dice(1);
  std::int64_t turns = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Referee referee(naive::random_game(dice, {dice.between(3, 7), dice.between(3, 6)}), {});
    const Game& game = referee.game();
    std::array<Skills, 2> found{};
    std::array<Skills, 2> expected{};
    const auto take = [&](const GameRecord& record) {
      add_game(found, record, game);
      Board board = record.start;
      for (int turn = 0; const int move : record.moves) {
        const std::vector<int> moves = landing_cells(board, game.variant);
        const auto count = [&](Skill& skill, int seat) {
          const std::vector<int> cells = naive::completing(board, moves, game.line, mark_of(seat), game.variant);
          if (cells.empty() || turn < game.opening) return;
          ++skill.turns;
          skill.taken += std::ranges::count(cells, move);
          skill.by_chance += static_cast<double>(cells.size()) / static_cast<double>(moves.size());
        };
        Skills& own = expected.at(static_cast<std::size_t>((turn + record.first) % 2));
        count(own.completes, turn % 2);
        count(own.blocks, 1 - turn % 2);
        board[move] = mark_of(turn++ % 2);
      }
    };
    record_match(referee, Player::built_in("greedy", game).value(), Player(), 6, dice.bits(), take);
    for (std::size_t side = 0; side < 2; ++side)
      ASSERT_EQ(record_of(found.at(side)), record_of(expected.at(side))) << trial;
    turns += found[1].blocks.turns;
  }
  EXPECT_GT(turns, 300);
}

TEST(Skills, OfARandomPlayerAreWhatChanceGives) {
  const Skills skills = skills_against_random(Referee(Game(), {}), Player(), 2000, 1, {});
  EXPECT_NEAR(skills.blocks.share(), skills.blocks.chance(), 0.02);
  EXPECT_NEAR(skills.completes.share(), skills.completes.chance(), 0.02);
}

}  // namespace doline
