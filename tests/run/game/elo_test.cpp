#include "run/game/elo.hpp"

#include <cmath>

#include "tests/support/testing.hpp"

namespace doline {
namespace {

/// Players of those true ratings, who never draw.
RoundRobin simulated(const std::vector<double>& elos, int pairs, Dice& dice) {
  RoundRobin table{elos.size()};
  for (std::size_t a = 0; a < elos.size(); ++a) {
    for (std::size_t b = a + 1; b < elos.size(); ++b) {
      const double chance = 1 / (1 + std::pow(10, (elos[b] - elos[a]) / 400));
      const auto wins_one = [&] { return static_cast<double>(dice.between(0, 999'999)) < 1e6 * chance ? 1U : 0U; };
      MatchResult result;
      for (int pair = 0; pair < pairs; ++pair) {
        const std::size_t wins = wins_one() + wins_one();
        ++result.pairs.at(2 * wins);
        result.wins += static_cast<std::int64_t>(wins);
        result.losses += 2 - static_cast<std::int64_t>(wins);
      }
      table.matches.push_back({a, b, result});
    }
  }
  return table;
}

}  // namespace

TEST(Elo, ErrorsCoverKnownStrengthsNineteenTimesInTwenty) {
  Dice dice(1);
  const std::vector<double> elos{-50, 250, -200, 0};
  int covered = 0;
  for (int example = 0; example < 500; ++example) {
    const std::vector<Rating> ratings = elo_ratings(simulated(elos, 100, dice));
    ASSERT_EQ(ratings.front().player, 1U);
    ASSERT_EQ(ratings.back().player, 2U);
    for (const auto& [player, elo, error] : ratings) covered += std::abs(elo - elos[player]) <= error ? 1 : 0;
  }
  EXPECT_NEAR(covered / 2000.0, 0.95, 0.02);
}

TEST(Elo, ErrorsOfLeadsOverAnAnchorCoverTheTruthInShortMatchesToo) {
  Dice dice(3);
  const std::vector<double> elos{0, 150, 400, 450};
  for (const int pairs : {2, 5, 100}) {
    int covered = 0;
    for (int example = 0; example < 500; ++example) {
      for (const auto& [player, elo, error] : elo_ratings(simulated(elos, pairs, dice), 0))
        covered += player > 0 && std::abs(elo - elos[player]) <= error ? 1 : 0;
    }
    EXPECT_GT(covered / 1500.0, 0.93) << pairs << " pairs";
  }
}

TEST(Elo, IsFiniteWhenSomebodyWinsEveryGameAndThatBlursNobodyElse) {
  Dice dice(2);
  const std::vector<Rating> ratings = elo_ratings(simulated({0, 9000, 100, -9000}, 500, dice));
  EXPECT_EQ(ratings[0].player, 1U);
  EXPECT_GT(ratings[0].elo - ratings[1].elo, 1000);
  EXPECT_LT(ratings[0].elo - ratings[1].elo, 1500);
  EXPECT_NEAR(ratings[1].elo - ratings[2].elo, 100, 30);
  EXPECT_LT(ratings[1].error, 20);
  EXPECT_TRUE(std::isinf(ratings[0].error) && std::isinf(ratings[3].error));
}

TEST(Elo, ALeadOf400IsOddsOfTenToOne) {
  const std::vector<Rating> ratings = elo_ratings({2, {{0, 1, {.wins = 1'000'000, .losses = 10'000'000}}}});
  EXPECT_NEAR(ratings[0].elo, 200, 0.01);
  EXPECT_NEAR(ratings[1].elo, -200, 0.01);
}

}  // namespace doline
