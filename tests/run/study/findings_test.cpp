#include "run/study/findings.hpp"

#include <cmath>
#include <vector>

#include "tests/support/testing.hpp"

namespace doline {

TEST(Findings, AnArmsErrorHoldsItsTrueRatingEvenBesideAnErraticArm) {
  constexpr int studies = 1000;
  constexpr std::size_t seeds = 5;
  const std::array<double, 2> truths{30, -30};
  const std::array<std::int64_t, 2> scatters{5, 100};
  Dice dice(1);
  std::array<int, 2> held{};
  for (int study = 0; study < studies; ++study) {
    std::vector<ArmResult> arms(2);
    double mean = 0;
    for (std::size_t arm = 0; arm < 2; ++arm) {
      arms[arm].runs.resize(seeds);
      for (RunResult& run : arms[arm].runs) {
        run.elo = truths[arm];
        for (int part = 0; part < 4; ++part)
          run.elo += static_cast<double>(dice.between(-scatters[arm], scatters[arm]));
        mean += run.elo / (2 * seeds);
      }
    }
    for (ArmResult& arm : arms) {
      for (RunResult& run : arm.runs) run.elo -= mean;  // As in a round robin.
    }
    rate_arms(arms);
    for (std::size_t arm = 0; arm < 2; ++arm)
      held[arm] += std::abs(arms[arm].elo.mean - truths[arm]) <= arms[arm].elo.error ? 1 : 0;
  }
  for (const int count : held) EXPECT_NEAR(count, 0.95 * studies, 25);
}

}  // namespace doline
