#include "cave/sweep/block.hpp"

#include "cave/cave.hpp"
#include "kernels/grid/digest.hpp"
#include "tests/support/ranks.hpp"
#include "tests/support/sweeps.hpp"

namespace doline {
namespace {

/// The first curve is made by that method, and some of the rows from `first` on have the walls of their recipes.
void expect_recipes(const SweepOptions& options, Method method, std::int64_t first = 0) {
  const SweepPlan plan(options);
  EXPECT_EQ(Methods(plan, plan.sizes[0], std::ssize(plan.fills)).of(0), method);
  const std::vector<std::int64_t> walls = rows_of(plan, {first, plan.caves() - 2 * first});
  Dice dice(1);
  for (int i = 0; i < 40; ++i) {
    const std::int64_t row = i == 0 ? 0 : i == 1 ? std::ssize(walls) - 1 : dice.between(0, std::ssize(walls) - 1);
    ASSERT_EQ(walls[static_cast<std::size_t>(row)], tally(make_cave(plan.recipe_of(first + row)), best_isa()).walls)
        << row;
  }
}

}  // namespace

TEST(Block, LevelsInBandsGiveEachCave) {
  for (const Edge edge : {Edge::wall, Edge::open, Edge::wrap}) {
    const SweepOptions options{
        .rule = {"3,4; life; 1,2"}, .size = {"2050x259"}, .steps = {"1,4"}, .edge = edge, .samples = 2};
    EXPECT_EQ(Methods(SweepPlan(options), {2050, 259}, 101).band_count(), 3);
    expect_recipes(options, Method::levels, 77);
  }
}

TEST(Block, LevelsTakeTheLongestListOfFills) {
  expect_recipes({.rule = {"2,4"}, .fill = {"0:1:0.00001"}, .size = {"33x31"}, .samples = 2}, Method::levels, 1);
}

TEST(Block, ACaveGoesOnFromOneNumberOfStepsToTheNext) {
  const std::vector<std::string> steps{"0:40,100,101,settle"};
  for (const char* size : {"70x40", "600x500"}) {
    expect_recipes(
        {.rule = {"life; 3,4"}, .fill = {"0.3,0.4"}, .size = {size}, .steps = steps, .samples = 2, .max_steps = 200},
        size == std::string("70x40") ? Method::batch : Method::held, 3);
  }
  expect_recipes({.rule = {"5,4; 3,4"}, .size = {"70x40"}, .steps = steps, .samples = 1}, Method::levels);
}

TEST(Block, StagesAreMadeByEachMethod) {
  expect_recipes({.size = {"70x40"}, .samples = 2, .stage = {"4,4 x2", "2,6 x3"}}, Method::levels);
  expect_recipes({.size = {"70x40"}, .samples = 2, .stage = {"4,4 x1", "life x3"}}, Method::batch);
  expect_recipes({.size = {"70x40"}, .samples = 2, .stage = {"4,4 x2 sparse=2", "4,4 x1"}}, Method::single);
}

TEST(Block, FewFillsAndVeryWideCavesGoByBits) {
  const SweepPlan plan({});
  EXPECT_EQ(Methods(plan, {256, 256}, 4).of(0), Method::batch);
  EXPECT_EQ(Methods(plan, {65536, 65536}, 101).of(0), Method::levels);
  EXPECT_EQ(Methods(plan, {1 << 20, 1 << 20}, 101).of(0), Method::single);
}

TEST(Block, NoneOutgrowsItsLimit) {
  const SweepPlan plan({.samples = 100'000, .measure = true});
  const Block block(plan, Block::next_rows(plan, plan.sections()[0], 64));
  EXPECT_LE(block.rows().count * block.row_width(), Block::most_entries);
  const SweepPlan large({.size = {"8192"}, .samples = 1000, .threshold = true});
  EXPECT_EQ(Block(large, {0, 1000}).wave(0, {.threads = 64}).count, 1);
}

TEST(Block, RanksMakeTheSameRows) {
  const SweepPlan plan({.rule = {"3,4; life"}, .size = {"20"}, .samples = 5, .seed = 1, .threshold = true});
  for (const Slice rows : plan.sections()) {
    const std::vector<std::int64_t> expected = rows_of(plan, rows);
    on_ranks(3, [&](const Communicator& communicator) {
      const Block block(plan, rows);
      Yields yields = block.run({0, block.tasks()}, {}, communicator);
      pool(yields, communicator);
      std::vector<std::int64_t> entries(expected.size());
      block.add_yields({0, block.tasks()}, yields, entries);
      EXPECT_EQ(entries, expected);
    });
  }
}

}  // namespace doline
