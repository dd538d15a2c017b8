#include "cave/sweep/batch.hpp"

#include "cave/cave.hpp"
#include "kernels/grid/digest.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {

TEST(CaveBatch, AnyNumberOfCavesComeOutAsEachDoesAlone) {
  Dice dice(1);
  for (int example = 0; example < 40; ++example) {
    Recipe recipe{.size = {dice.pick({3, 64, 70, 128}), dice.pick({1, 8, 12, 33, 64, 160})},
                  .stages = {{naive::random_rule(dice), 3}, {life, 2}},
                  .edge = naive::random_edge(dice)};
    const std::vector<Isa> isas = available_isas();
    CaveBatch batch(recipe.size, recipe.edge, isas[static_cast<std::size_t>(example) % isas.size()]);
    for (const int count : {8, 1, 3, 2, 5}) {  // Each cuts the caves into another number of strips.
      std::vector<Noise> noises;
      while (std::ssize(noises) < count) noises.push_back({dice.bits(), dice.pick({0.3, 0.5})});
      batch.fill(noises);
      batch.restart();
      for (const Stage& stage : recipe.stages) batch.step(stage);
      for (std::size_t i = 0; i < noises.size(); ++i) {
        recipe.seed = noises[i].seed;
        recipe.fill = noises[i].fill;
        const BitGrid expected = make_cave(recipe);
        ASSERT_TRUE(batch.cave(static_cast<int>(i)) == expected) << example;
        ASSERT_EQ(batch.walls()[i], tally(expected, best_isa()).walls);
      }
    }
  }
}

}  // namespace doline
