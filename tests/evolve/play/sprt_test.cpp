#include "evolve/play/sprt.hpp"

#include <cmath>

#include "tests/support/testing.hpp"

namespace doline {
namespace {

double score_of_lead(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

/// Of 400 tests between players that far apart, with that share of draws.
double share_that_accept_upper(const Sprt& test, double elo, double draws, Dice& dice) {
  constexpr int trials = 400;
  const double wins = score_of_lead(elo) - draws / 2;
  const auto half_points = [&] {
    const double luck = static_cast<double>(dice.bits() >> 11) * 0x1p-53;
    return luck < wins ? 2U : luck < wins + draws ? 1U : 0U;
  };
  int accepted = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Sprt::Pairs pairs{};
    Sprt::Decision decision = Sprt::Decision::none;
    for (; decision == Sprt::Decision::none; decision = test.decision(pairs)) ++pairs.at(half_points() + half_points());
    accepted += decision == Sprt::Decision::upper ? 1 : 0;
  }
  return accepted / double{trials};
}

}  // namespace

TEST(Sprt, WithOnlyTwoOutcomesItIsWaldsTest) {
  const double lower = score_of_lead(-30);
  const double upper = score_of_lead(150);
  const double wald = 70 * std::log(upper / lower) + 40 * std::log((1 - upper) / (1 - lower));
  EXPECT_NEAR((Sprt{-30, 150}.log_likelihood_ratio({40, 0, 0, 0, 70})), wald, 1e-9);
}

TEST(Sprt, IsWrongAboutOnceInTwenty) {
  Dice dice(1);
  double wrong = 0;
  for (const auto& [test, draws] : {std::pair(Sprt{0, 60}, 0.0), {{0, 40}, 0.5}, {{0, 20}, 0.9}}) {
    const double false_gains = share_that_accept_upper(test, test.lower_elo, draws, dice);
    const double missed_gains = 1 - share_that_accept_upper(test, test.upper_elo, draws, dice);
    EXPECT_LT(std::max(false_gains, missed_gains), 0.085) << draws;  // 5%, and three standard errors.
    wrong += (false_gains + missed_gains) / 6;
  }
  RecordProperty("wrong", std::to_string(wrong));  // docs/game.md gives this figure.
  EXPECT_GT(wrong, 0.02);
  EXPECT_LT(wrong, 0.06);
}

}  // namespace doline
