#include <cmath>

#include "cave/sweep/scaling.hpp"
#include "tests/support/sweeps.hpp"

namespace doline {
namespace {

constexpr double site_threshold = 0.40725395;

PercolationThreshold threshold_of(const SweepOptions& options) { return find_thresholds(options).at(0); }

/// Of sizes that follow the laws exactly.
PercolationThreshold lawful(std::initializer_list<std::int64_t> sides) {
  PercolationThreshold threshold;
  for (const std::int64_t side : sides) {
    const double width = std::pow(side, -0.75);
    threshold.sizes.push_back({.side = side,
                               .wrapping = Estimate{0.4 + 3 * std::pow(side, -2.75), 1e-5},
                               .width = Estimate{width, width / 100}});
  }
  return threshold;
}

}  // namespace

TEST(Thresholds, OfNoiseAreThoseOfSitePercolation) {
  const SweepOptions options{.rule = {"3,4"}, .size = {"8,16,32"}, .steps = {"0"}, .samples = 3000, .seed = 1};
  const PercolationThreshold found = threshold_of(options);
  EXPECT_NEAR(found.fill->value, site_threshold, found.fill->error);
  EXPECT_LT(found.fill->error, 0.002);
  EXPECT_NEAR(found.nu->value, 4.0 / 3, found.nu->error);
  EXPECT_LT(found.nu->error, 0.15);

  double either = 0;
  double both = 0;
  for (const CriticalFills& sample : found.sizes.back().samples) {
    either += std::max(sample.wraps_x, sample.wraps_y) >= site_threshold ? 1 : 0;
    both += std::min(sample.wraps_x, sample.wraps_y) >= site_threshold ? 1 : 0;
  }
  EXPECT_NEAR(either / 3000, 0.690473725, 0.025);
  EXPECT_NEAR(both / 3000, 0.351642855, 0.025);

  SweepOptions diagonal = options;
  diagonal.connectivity = 8;
  const Estimate dual = *threshold_of(diagonal).fill;
  EXPECT_NEAR(dual.value, 1 - site_threshold, dual.error);
}

TEST(Thresholds, TheirErrorsHoldTheTruthNineteenTimesInTwenty) {
  int held = 0;
  for (Seed seed = 1; seed <= 100; ++seed) {
    const Estimate fill =
        *threshold_of({.rule = {"3,4"}, .size = {"8,16,32"}, .steps = {"0"}, .samples = 100, .seed = seed}).fill;
    held += std::abs(fill.value - site_threshold) <= fill.error ? 1 : 0;
  }
  EXPECT_GE(held, 90);
  EXPECT_LE(held, 99);
}

TEST(Thresholds, FromSweptFillsAgreeWithExactOnes) {
  // No 5x5 near the threshold is without walls, so the sparse limit changes nothing but the method.
  SweepOptions options{.fill = {"0.25:0.55:0.01"}, .size = {"12,24"}, .samples = 150, .seed = 1, .stage = {"0,8 x1"}};
  const PercolationThreshold exact = threshold_of(options);
  options.stage = {"0,8 x1 sparse=0"};
  const PercolationThreshold swept = threshold_of(options);
  EXPECT_TRUE(exact.monotone && !swept.monotone);
  EXPECT_NEAR(swept.fill->value, exact.fill->value, exact.fill->error / 3);
  EXPECT_NEAR(swept.fill->error, exact.fill->error, exact.fill->error / 3);
  EXPECT_NEAR(swept.sizes[1].spanning->value, exact.sizes[1].spanning->value, 0.004);
  EXPECT_FALSE(exact.nu);
}

TEST(Thresholds, SomeRulesHaveNone) {
  EXPECT_FALSE(threshold_of({.rule = {"life"}, .fill = {"0:1:0.1"}, .size = {"32"}, .samples = 8}).fill);
  EXPECT_FALSE(threshold_of({.rule = {"0,0"}, .size = {"16,32"}, .steps = {"settle"}}).fill);
}

TEST(Scaling, FindsTheLimitAndDropsASizeThatIsOffTheLine) {
  PercolationThreshold threshold = lawful({8, 16, 32, 64});
  threshold.sizes[0].wrapping->value += 0.01;
  extrapolate(threshold);
  EXPECT_NEAR(threshold.fill->value, 0.4, 1e-12);
  EXPECT_GT(threshold.fill->error, threshold.sizes[3].wrapping->value - 0.4);
  EXPECT_TRUE(!threshold.sizes[0].used && threshold.sizes[1].used);
  EXPECT_NEAR(threshold.nu->value, 4.0 / 3, 1e-9);
}

TEST(Scaling, GivesNoLimitToATransitionThatFallsAsOneOverTheLogarithm) {
  PercolationThreshold threshold = lawful({64, 128, 256});
  for (Transition& size : threshold.sizes) size.wrapping->value = 0.55 / std::log(size.side);
  extrapolate(threshold);
  EXPECT_TRUE(threshold.drifts());
  EXPECT_FALSE(threshold.fill || threshold.nu);
}

TEST(Scaling, GivesNoNuIfTheWidthsHardlyShrink) {
  PercolationThreshold threshold = lawful({16, 32, 64});
  for (Transition& size : threshold.sizes) size.width = Estimate{0.01 - 1e-9 * static_cast<double>(size.side), 0.001};
  extrapolate(threshold);
  EXPECT_NEAR(threshold.fill->value, 0.4, 1e-12);
  EXPECT_FALSE(threshold.nu);
}

TEST(Thresholds, SizesThatBlurTwoTransitionsAreLeftOut) {
  // Under 8,0 each speck grows into rings. They cut the floor where the squares of 0,0 do, and soon after join it
  // again.
  SweepOptions options{.rule = {"0,0"}, .fill = {"0.003:0.009:0.0002"}, .size = {"128,512"}, .samples = 30, .seed = 1};
  const Estimate squares = *threshold_of(options).fill;
  options.rule = {"8,0"};
  const PercolationThreshold rings = threshold_of(options);
  EXPECT_FALSE(rings.sizes[0].used);
  EXPECT_NEAR(rings.fill->value, squares.value, rings.fill->error);
  EXPECT_LT(rings.fill->error, 0.0003);
}

}  // namespace doline
