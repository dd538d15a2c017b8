#include "cave/regions/level_measurer.hpp"

#include "cave/cave.hpp"
#include "kernels/grid/digest.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {

TEST(LevelMeasurer, GivesTheMeasuresOfEachFillsCave) {
  Dice dice(1);
  const std::vector<double> fills{0, 0.2, 0.35, 0.41, 0.44, 0.5, 0.6, 0.8, 1};
  const FillScale scale(fills);
  for (int example = 0; example < 300; ++example) {
    const Extent size = example % 2 == 0 ? Extent{dice.between(1, 6), dice.between(1, 6)} : naive::awkward_size(dice);
    Recipe recipe{.size = size,
                  .stages = {{threshold_rule(3, 4), dice.pick({0, 0, 1, 5})}},
                  .edge = naive::random_edge(dice),
                  .seed = dice.bits()};
    const int connectivity = dice.pick({4, 8});
    LevelField field(size, recipe.edge, size.height, scale, available_isas()[dice.bits() % available_isas().size()]);
    field.draw(recipe.seed, 0, size.height);
    field.step(recipe.stages[0]);
    std::size_t seen = 0;
    LevelMeasurer(size, recipe.edge == Edge::wrap, connectivity)
        .measure(field, [&](std::size_t fill, std::int64_t walls, const Measures& measures) {
          recipe.fill = fills[fill];
          const BitGrid cave = make_cave(recipe);
          EXPECT_EQ(walls, tally(cave, best_isa()).walls);
          EXPECT_TRUE(measures == measure(cave, recipe.edge == Edge::wrap, connectivity)) << example << ' ' << fill;
          ++seen;
        });
    ASSERT_EQ(seen, fills.size());
  }
}

}  // namespace doline
