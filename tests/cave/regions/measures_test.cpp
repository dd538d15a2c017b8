#include "cave/regions/measurer.hpp"

#include "cave/cave.hpp"
#include "tests/support/naive_measures.hpp"

namespace doline {

TEST(Measures, MatchAFloodFill) {
  Dice dice(1);
  for (int example = 0; example < 300; ++example) {
    const Extent size = example % 2 == 0 ? naive::awkward_size(dice) : Extent{dice.between(1, 12), dice.between(1, 12)};
    const BitGrid grid = naive::random_grid(size, dice, dice.pick({0, 10, 40, 50, 60, 90, 100}));
    const bool wrap = dice.pick({false, true});
    const int connectivity = dice.pick({4, 8});
    const Measures expected = naive::measure(grid, wrap, connectivity);
    for (const Isa isa : available_isas())
      ASSERT_TRUE(naive::agree(measure(grid, wrap, connectivity, isa), expected)) << example;
  }
}

TEST(Measures, AreTheSameInBandsAndOnAnyThreads) {
  for (const bool wrap : {false, true}) {
    const BitGrid cave = make_cave({.size = {1700, 1000}, .fill = wrap ? 0.44 : 0.42, .edge = Edge::wrap, .seed = 3});
    const Measures expected = measure(cave, wrap);
    EXPECT_TRUE(naive::agree(expected, naive::measure(cave, wrap, 4)));
    for (const int threads : {1, 3}) with_threads(threads, [&] { EXPECT_TRUE(measure(cave, wrap) == expected); });
    Measurer measurer(cave.size(), wrap, 4, best_isa());
    for (const auto& [top, rows] : {std::pair(0, 1), {1, 900}, {901, 99}})
      measurer.add({cave.cropped({{0, top}, {cave.width(), rows}}), top, rows});
    EXPECT_TRUE(measurer.finish() == expected);
  }
}

TEST(Measures, MatchAFloodFillOnHexagonsAndCubes) {
  Dice dice(2);
  for (int example = 0; example < 300; ++example) {
    const bool hex = example % 2 == 0;
    const Extent size{dice.pick({dice.between(1, 9), dice.between(62, 67)}),
                      hex ? 2 * dice.between(1, 8) : dice.between(1, 7), hex ? 0 : dice.between(1, 7)};
    const BitGrid grid = naive::random_grid(size, dice, dice.pick({0, 45, 55, 70, 90, 100}));
    const bool wrap = dice.pick({false, true});
    const int connectivity = hex ? 6 : dice.pick({6, 26});
    ASSERT_TRUE(naive::agree(measure(grid, wrap, connectivity), naive::measure(grid, wrap, connectivity))) << example;
  }
}

TEST(Measures, ARegionIsUnwrappedAcrossBandsOfOneRow) {
  Dice dice(3);
  for (int example = 0; example < 200; ++example) {
    const BitGrid grid = naive::random_grid({dice.between(1, 9), dice.between(1, 40)}, dice, dice.pick({40, 55, 65}));
    const int connectivity = dice.pick({4, 8});
    Measurer measurer(grid.size(), true, connectivity, best_isa());
    for (std::int64_t y = 0; y < grid.height(); ++y) measurer.add({grid.cropped({{0, y}, {grid.width(), 1}}), y, 1});
    ASSERT_TRUE(naive::agree(measurer.finish(), naive::measure(grid, true, connectivity))) << example;
  }
}

TEST(Measures, OfTwoBarsBesideTheLargestRegionAreAsByHand) {
  const BitGrid grid = naive::grid_of({".####..", "#######", "##.####", "#######", "#.....#", "#######"});
  const Measures found = measure(grid, true);
  // A bar of three, across the edge, has a squared radius of 2/3.
  EXPECT_DOUBLE_EQ(found.mean_region, (9.0 + 1) / (3 + 1));
  EXPECT_DOUBLE_EQ(found.correlation_length, std::sqrt(2 * 9 * (2.0 / 3) / (9 + 1)));
}

}  // namespace doline
