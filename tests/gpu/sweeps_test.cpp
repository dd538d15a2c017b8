#include "tests/support/sweeps.hpp"
#include "cave/sweep/block.hpp"
#include "tests/gpu/on_device.hpp"
#include "tests/support/ranks.hpp"

namespace doline {

class SweepOnDevice : public OnDevice {
 protected:
  /// The first curve is made by that method. The rows leave out `skipped` at each end, so that blocks begin mid-curve.
  void expect_cpus_rows(const SweepOptions& options, Method method, std::int64_t skipped = 0) const {
    const SweepPlan plan(options);
    EXPECT_EQ(Methods(plan, plan.sizes[0], std::ssize(plan.fills), true).of(0), method);
    const Slice rows{skipped, plan.rows() - 2 * skipped};
    std::vector<std::int64_t> entries;
    sweep_rows(
        plan, rows, [&](SweepRow row) { entries.insert(entries.end(), row.begin(), row.end()); }, context_);
    EXPECT_TRUE(entries == rows_of(plan, rows));
  }
};

TEST_F(SweepOnDevice, RandomOnesGiveTheCpusRows) {
  Dice dice(1);
  for (int trial = 0; trial < trials(60); ++trial) {
    SCOPED_TRACE(trial);
    shuffle_tuning(dice);
    const bool levels = trial % 2 == 0;
    const std::int64_t b = dice.between(0, 8);
    const std::string monotone = to_string(
        threshold_rule(static_cast<int>(dice.between(0, std::min<std::int64_t>(b + 1, 8))), static_cast<int>(b)));
    expect_cpus_rows({.rule = {monotone, to_string(naive::random_rule(dice)), "3,4"},
                      .fill = {levels ? "0:1:0.025" : "0:1:0.2"},
                      .size = {to_string(Extent{dice.pick({1, 2, 31, 33, 64, 70}), dice.pick({1, 5, 20, 66})})},
                      .steps = {dice.pick({"3", "0,1,4", "0", "2,settle"})},
                      .edge = naive::random_edge(dice),
                      .samples = dice.between(1, 3),
                      .first_sample = dice.between(0, 9),
                      .measure = dice.between(0, 2) == 0,
                      .seed = dice.bits(),
                      .max_steps = 9},
                     levels ? Method::device_levels : Method::device_bits, dice.between(0, 4));
  }
}

TEST_F(SweepOnDevice, StagesAreMadeByEachMethod) {
  expect_cpus_rows({.size = {"40x9"}, .samples = 2, .stage = {"4,4 x2", "life x0", "2,6 x3"}}, Method::device_levels);
  expect_cpus_rows({.fill = {"0.3,0.5"}, .size = {"40x9"}, .samples = 2, .stage = {"4,4 x2 sparse=2", "life x1"}},
                   Method::device_bits);
}

TEST_F(SweepOnDevice, OtherLatticesGiveTheCpusRows) {
  for (const auto& [rules, size] :
       {std::pair("B245/S3H; 3,3", "33x6"), {"B13/S012V", "70x5"}, {"13,13; 5,9", "33x4x3"}})
    expect_cpus_rows(
        {.rule = {rules}, .fill = {"0.3,0.5"}, .size = {size}, .steps = {"1,3"}, .samples = 2, .measure = true},
        Method::device_bits);
}

TEST_F(SweepOnDevice, LevelsTakeThousandsOfFills) {
  expect_cpus_rows(
      {.rule = {"3,4"}, .fill = {"0:1:0.0005"}, .size = {"20"}, .steps = {"2"}, .samples = 1, .measure = true},
      Method::device_levels);
}

TEST_F(SweepOnDevice, ALargeNumberOfRulesOrSamplesTakesSeveralStacks) {
  expect_cpus_rows({.rules = "all", .fill = {"0.45"}, .size = {"9x4"}, .steps = {"1"}, .samples = 1},
                   Method::device_bits);
  // Many steps make the stacks small, and end early once all caves repeat.
  expect_cpus_rows({.rule = {"3,4"}, .fill = {"0.1,0.9"}, .size = {"1000"}, .steps = {"1e6"}, .samples = 3},
                   Method::device_bits, 1);
  expect_cpus_rows({.rule = {"8,8; 7,8"}, .size = {"300"}, .steps = {"1e6"}, .samples = 3}, Method::device_levels, 1);
}

TEST_F(SweepOnDevice, ALargeCaveGoesAlone) {
  SweepOptions options{.rule = {"life"}, .fill = {"0.4"}, .size = {"8200"}, .steps = {"0:3"}, .samples = 1};
  expect_cpus_rows(options, Method::held);
  options.steps = {"1"};
  expect_cpus_rows(options, Method::single);
}

TEST_F(SweepOnDevice, AThresholdHasTheCpusRows) {
  expect_cpus_rows({.rule = {"3,4"}, .size = {"16"}, .samples = 3, .threshold = true}, Method::device_levels);
}

TEST_F(SweepOnDevice, RanksMakeTheSameRows) {
  const SweepPlan plan({.rule = {"3,4; life"}, .size = {"12"}, .steps = {"2"}, .samples = 2, .seed = 1});
  const std::vector<std::int64_t> expected = rows_of(plan, {0, plan.rows()});
  on_ranks(3, [&](const Communicator& communicator) {
    const Block block(plan, {0, plan.rows()}, context_.device);
    Yields yields = block.run({0, block.tasks()}, {}, communicator);
    pool(yields, communicator);
    std::vector<std::int64_t> entries(expected.size());
    block.add_yields({0, block.tasks()}, yields, entries);
    EXPECT_EQ(entries, expected);
  });
}

}  // namespace doline
