#include "run/game/match_run.hpp"

#include "tests/support/testing.hpp"

namespace doline {

TEST(MatchRun, ARoundRobinIsEachPairsOwnMatch) {
  const MatchOutcome outcome =
      run_match({.games = 30, .seed = 2, .players = {"random", "greedy", "classic-30", "rater-13"}}, {});
  const RoundRobin& table = outcome.table;
  EXPECT_EQ(table.matches.size(), 6U);
  std::size_t number = 0;
  for (std::size_t a = 0; a < 4; ++a) {
    for (std::size_t b = a + 1; b < 4; ++b) {
      const MatchResult alone =
          play_match(Game(), outcome.players[a], outcome.players[b], 30, seed_of_match(2, number++));
      EXPECT_EQ(table.between(b, a).points, alone.points);
      EXPECT_EQ(table.score(a, b), alone.score());
      EXPECT_EQ(table.score(b, a), 1 - alone.score());
      EXPECT_EQ(table.error(b, a), alone.error());
    }
    EXPECT_EQ(outcome.may_pass(a), a == 2);
  }
  EXPECT_DOUBLE_EQ(table.mean_score(1), (table.score(1, 0) + table.score(1, 2) + table.score(1, 3)) / 3);
}

TEST(MatchRun, WarnsOfGamesThatOnlyRepeat) {
  std::vector<std::string> warnings;
  const Context context{.warning = [&](const std::string& warning) { warnings.push_back(warning); }};
  std::ignore =
      run_match({.setup = GameRequest(0), .games = 8, .players = {"classic-30", "classic\njmp 0", "random"}}, context);
  EXPECT_THAT(warnings, ElementsAre("classic-30 against player 2: every pair was the same two games, so more games "
                                    "add no information; raise opening"));
}

}  // namespace doline
