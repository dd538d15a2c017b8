#include "cave/step/noise_levels.hpp"

#include "tests/support/lattices.hpp"

namespace doline {

TEST(NoiseLevels, AreTheWholeNoiseWithinTheWindowAndItsBucketOutside) {
  Dice dice(1);
  const FillScale whole;
  for (int example = 0; example < 12; ++example) {
    const Lattice lattice = example % 2 == 0 ? Lattice() : naive::lattice_numbered(example / 2 % 4, dice);
    const Extent size = example == 0 ? Extent{400, 200} : naive::awkward_size(dice, lattice, Edge::wrap);
    const Stage stage{threshold_rule(lattice.neighbours() / 2, lattice.neighbours() / 2, lattice), 2};
    const Seed seed = dice.bits();
    LevelField exact(size, Edge::wrap, size.rows(), whole, best_isa());
    exact.draw(seed, 0, size.rows());
    exact.step(stage);
    const std::uint32_t middle = exact.at({0, 0});
    for (const Isa isa : available_isas()) {
      NoiseLevels levels(size, isa);
      levels.make(seed, {&stage, 1}, middle, example % 3 == 0 ? INT64_MAX / 2 : std::int64_t{example} << 24);
      ASSERT_TRUE(levels.is_exact(levels.field().at({0, 0})));
      for (std::int64_t i = 0; i < size.cells(); ++i) {
        const Point cell{i % size.width, i / size.width};
        const std::uint32_t level = levels.field().at(cell);
        const int missing = levels.is_exact(level) ? 0 : tail_bits;
        ASSERT_EQ(levels.noise_of(level), exact.at(cell) >> missing << missing) << example;
      }
    }
  }
}

}  // namespace doline
