#include "evolve/play/mean_interval.hpp"

#include <cmath>
#include <vector>

#include "tests/support/testing.hpp"

namespace doline {
namespace {

/// The share of 4000 experiments whose interval holds the true mean. Each score has that many chances in 1000.
double coverage_of(const std::vector<int>& chances, int samples, Dice& dice) {
  constexpr int experiments = 4000;
  std::vector<std::size_t> urn;
  double truth = 0;
  for (std::size_t score = 0; score < chances.size(); ++score) {
    urn.insert(urn.end(), static_cast<std::size_t>(chances[score]), score);
    truth += chances[score] / 1000.0 * static_cast<double>(score) / static_cast<double>(chances.size() - 1);
  }
  int held = 0;
  for (int experiment = 0; experiment < experiments; ++experiment) {
    std::vector<std::int64_t> counts(chances.size());
    for (int sample = 0; sample < samples; ++sample) ++counts[urn.at(static_cast<std::size_t>(dice.between(0, 999)))];
    const auto [low, high] = mean_interval(counts);
    held += low <= truth && truth <= high ? 1 : 0;
  }
  return static_cast<double>(held) / experiments;
}

}  // namespace

TEST(MeanInterval, HoldsTheTruthForFewSamplesAndForLopsidedOnes) {
  const std::vector<std::vector<int>> all_chances{
      {160, 160, 360, 160, 160},         // The pairs of equal players.
      {0, 0, 20, 30, 950},               // One player nearly always wins.
      {10, 0, 980, 0, 10},               // Whoever begins nearly always wins.
      {0, 0, 5, 5, 950, 10, 20, 0, 10},  // The worth of an instruction that seldom matters.
  };
  Dice dice(1);
  for (const std::vector<int>& chances : all_chances) {
    for (const int samples : {1, 2, 5, 20, 200})
      EXPECT_GT(coverage_of(chances, samples, dice), 0.935) << chances[2] << " with " << samples << " samples";
  }
}

TEST(MeanInterval, IsNoWiderThanItMustBeForManySamples) {
  Dice dice(2);
  EXPECT_NEAR(coverage_of({160, 160, 360, 160, 160}, 500, dice), 0.95, 0.012);
}

TEST(MeanInterval, OfWinsAndLossesIsThatOfAgrestiAndCoull) {
  // For 9 wins in 10, p is (9 + 1.92) / 13.84, and the error is 1.96 sqrt(p (1 - p) / 13.84).
  const auto [low, high] = mean_interval(std::array<std::int64_t, 2>{1, 9});
  EXPECT_NEAR(low, 0.5740, 1e-4);
  EXPECT_EQ(high, 1);
}

}  // namespace doline
