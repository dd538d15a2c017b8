#include <fmt/format.h>

#include <cmath>
#include <set>

#include "cave/cave.hpp"
#include "cave/regions/measurer.hpp"
#include "cave/sweep/curves.hpp"
#include "cave/sweep/methods.hpp"
#include "cave/sweep/sweep_settings.hpp"
#include "kernels/grid/digest.hpp"
#include "settings/layers.hpp"
#include "settings/types.hpp"
#include "tests/support/lattices.hpp"
#include "tests/support/naive_cave.hpp"
#include "tests/support/sweeps.hpp"

namespace doline {
namespace {

std::vector<Interval> intervals_of(const std::vector<double>& shares) {
  std::vector<CurvePoint> points;
  points.reserve(shares.size());
  for (const double share : shares) points.push_back({static_cast<double>(points.size()) / 10, {share, 0.01}});
  return find_intervals(points, {}, 32);
}

}  // namespace

TEST(Sweep, EachCaveIsTheOneThatItsRecipeMakes) {
  Dice dice(1);
  for (int example = 0; example < 60; ++example) {
    const Extent size = example == 0       ? Extent{600, 500}
                        : example % 3 == 0 ? Extent{130, 131}
                                           : naive::awkward_size(dice);
    const SweepPlan plan({.rule = {to_string(naive::random_rule(dice)), "3,4"},
                          .fill = {"0,0.3,0.55,1"},
                          .size = {to_string(size)},
                          .steps = {"0,1,6"},
                          .edge = naive::random_edge(dice),
                          .samples = 3,
                          .first_sample = example,
                          .measure = example % 4 == 0,
                          .seed = dice.bits()});
    const std::int64_t first = dice.between(0, plan.caves() - 1);
    const std::int64_t count = dice.between(1, std::min<std::int64_t>(dice.pick({10, 99}), plan.caves() - first));
    const std::vector<std::int64_t> results = rows_of(plan, {first, count});
    for (const Isa isa : available_isas()) ASSERT_EQ(rows_of(plan, {first, count}, isa), results);
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t* result = results.data() + i * std::ssize(results) / count;
      const BitGrid cave = make_cave(plan.recipe_of(first + i));
      ASSERT_EQ(result[walls_field], tally(cave, best_isa()).walls) << example;
      ASSERT_TRUE(!plan.options.measure ||
                  result[perimeter_field] == measure(cave, plan.options.edge == Edge::wrap).perimeter);
    }
  }
}

TEST(Sweep, OnOtherLatticesTooEachCaveIsTheOneThatItsRecipeMakes) {
  Dice dice(2);
  std::set<Method> methods;
  for (int example = 0; example < 48; ++example) {
    const Lattice lattice = naive::lattice_numbered(example, dice);
    const Extent size{dice.pick({1, 9, 64, 70}), 2 * dice.between(1, 5), lattice.is_3d() ? dice.between(1, 4) : 0};
    const SweepPlan plan(
        {.rule = {to_string(usual_recipe(lattice).stages[0].rule), to_string(naive::random_rule(dice, lattice))},
         .fill = {example % 5 == 0 ? "0.5" : "0:1:0.025"},
         .size = {to_string(size)},
         .steps = {"0,2"},
         .edge = naive::random_edge(dice),
         .samples = 1,
         .measure = example % 7 < 2,
         .seed = dice.bits()});
    methods.insert(Methods(plan, size, std::ssize(plan.fills), false).of(1));
    const std::vector<std::int64_t> results = rows_of(plan, {0, plan.caves()});
    for (const Isa isa : available_isas()) ASSERT_EQ(rows_of(plan, {0, plan.caves()}, isa), results);
    for (std::int64_t i = 0; i < plan.caves(); ++i) {
      const std::int64_t* result = results.data() + i * std::ssize(results) / plan.caves();
      const BitGrid cave = make_cave(plan.recipe_of(i));
      ASSERT_EQ(result[walls_field], tally(cave, best_isa()).walls) << example;
      ASSERT_TRUE(!plan.options.measure ||
                  result[perimeter_field] ==
                      measure(cave, plan.options.edge == Edge::wrap, plan.options.connectivity).perimeter);
    }
  }
  EXPECT_THAT(methods, testing::IsSupersetOf({Method::levels, Method::single}));
}

TEST(Sweep, RangesAreExactDecimalsWithBothEnds) {
  EXPECT_THAT(SweepPlan({.fill = {"0.1:0.3:0.1", "57%,0.2"}}).fills, ElementsAre(0.1, 0.2, 0.3, 0.57));
  EXPECT_THAT(SweepPlan({.steps = {"1:8:3"}}).steps, ElementsAre(1, 4, 7, 8));
  EXPECT_EQ(SweepPlan({.rule = {"2:4,5:6", "3,5; life"}}).rules.size(), 7U);
  EXPECT_EQ(SweepPlan({.rules = "threshold"}).rules.size(), 81U);
  EXPECT_EQ(SweepPlan({}).caves(), 4 * 101 * 32);
}

TEST(Sweep, ASampleKeepsItsNoiseExceptAtAnotherSize) {
  const SweepPlan plan({.size = {"8,9"}});
  EXPECT_EQ(plan.noise_of(5).seed, plan.noise_of(plan.caves_per_curve() + 32 + 5).seed);
  EXPECT_EQ(plan.noise_of(5).seed, SweepPlan({.size = {"8"}, .first_sample = 5}).noise_of(0).seed);
  EXPECT_NE(plan.noise_of(5).seed, plan.noise_of(plan.caves_per_size() + 5).seed);
}

TEST(Intervals, ARuleMayHaveNoneOrSeveral) {
  EXPECT_THAT(intervals_of({0, 0.1, 0.2}), testing::IsEmpty());
  EXPECT_EQ(intervals_of({0, 0.5, 1, 0.5, 0}).size(), 2U);
  EXPECT_EQ(intervals_of({0.5}).size(), 1U);
  const std::vector<Interval> within_a_step = intervals_of({0, 1});
  ASSERT_EQ(within_a_step.size(), 1U);
  EXPECT_NEAR(within_a_step[0].low.fill, 0.025, 1e-6);
  EXPECT_NEAR(within_a_step[0].high.fill, 0.08, 1e-6);
  const Interval to_the_end = intervals_of({0, 0.5, 0.6}).at(0);
  EXPECT_EQ(to_the_end.high.fill, 0.2);
  EXPECT_EQ(to_the_end.high.error, 0);
}

TEST(Intervals, NoiseAboutABoundDoesNotSplitThem) {
  const std::vector<Interval> intervals = intervals_of({0.1, 0.249, 0.251, 0.249, 0.251, 0.4});
  ASSERT_EQ(intervals.size(), 1U);
  const Bound low = intervals[0].low;
  EXPECT_TRUE(low.fill - low.error <= 0.1 && low.fill + low.error >= 0.4);
}

TEST(Intervals, TheirErrorsHoldTheTruthNineteenTimesInTwenty) {
  int held = 0;
  for (Seed seed = 0; seed < 200; ++seed) {
    // With no steps the wall share is the fill, so the true bound is the band's.
    const SweepPlan plan(
        {.rule = {"3,4"}, .fill = {"0.1:0.4:0.06"}, .size = {"32"}, .steps = {"0"}, .samples = 12, .seed = seed});
    CurveBuilder curves(plan, [&](const Curve& curve) {
      held += std::abs(curve.intervals.at(0).low.fill - 0.25) <= curve.intervals[0].low.error ? 1 : 0;
    });
    for (const std::int64_t& walls : rows_of(plan, {0, plan.caves()})) curves.add({&walls, 1});
  }
  EXPECT_NEAR(held, 190, 8);
}

TEST(Sweep, MeasuredBatchesAreTheSameOnManyThreads) {
  const SweepPlan plan({.fill = {"0.3:0.5:0.05"}, .size = {"64x4096"}, .samples = 3, .measure = true, .seed = 1});
  std::vector<std::int64_t> alone;
  with_threads(1, [&] { alone = rows_of(plan, {0, plan.caves()}); });
  with_threads(8, [&] { EXPECT_EQ(rows_of(plan, {0, plan.caves()}), alone); });
}

TEST(Intervals, OnSteepCurvesTheirErrorsHoldWhatFinerStepsFind) {
  for (const char* rule : {"8,0", "8,8", "0,0", "7,4", "1,1", "6,1"}) {
    const Interval coarse = sweep({.rule = {rule}, .size = {"128"}, .samples = 16, .seed = 1})[0].intervals.at(0);
    for (const bool high : {false, true}) {
      const Bound bound = high ? coarse.high : coarse.low;
      const double from = std::floor(100 * bound.fill) / 100;
      const std::string fills = fmt::format("{:.2f}:{:.2f}:0.0002", from, from + 0.01);
      const Interval fine =
          sweep({.rule = {rule}, .fill = {fills}, .size = {"128"}, .samples = 16, .seed = 1})[0].intervals.at(0);
      EXPECT_NEAR(bound.fill, (high ? fine.high : fine.low).fill, bound.error) << rule << ' ' << fills;
      EXPECT_LT(bound.error, 0.01);
    }
  }
}

TEST(Sweep, APresetGivesWayToOtherSettings) {
  const auto plan_of = [](const Record& record) {
    SweepOptions options;
    Layer flags;
    for (const auto& [name, value] : record) flags[name].values.push_back(to_text(value));
    apply_layers(settings_of(options), {flags});
    return SweepPlan(options);
  };
  EXPECT_EQ(plan_of({{"preset", "roguebasin"}}).stages.size(), 2U);
  EXPECT_EQ(plan_of({{"preset", "rotjs"}}).options.edge, Edge::open);
  EXPECT_EQ(plan_of({{"preset", "rotjs"}, {"threshold", true}}).options.edge, Edge::wrap);
  EXPECT_THAT(plan_of({{"preset", "rotjs"}, {"steps", "1,2"}, {"steps", "settle"}}).steps, ElementsAre(1, 2, settle));
  EXPECT_THAT(plan_of({{"preset", "rotjs"}, {"rule", "life"}}).rules, ElementsAre(life));
  EXPECT_THAT(plan_of({{"preset", "roguebasin"}, {"stage", "life x3"}}).steps, ElementsAre(3));
  EXPECT_REFUSED(plan_of({{"preset", "roguebasin"}, {"steps", "3"}}), "in stages");
  EXPECT_REFUSED(plan_of({{"preset", "rotjs"}, {"edge", "open"}, {"threshold", true}}), "has no edge");
}

}  // namespace doline
