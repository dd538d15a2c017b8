#include "cave/step/levels.hpp"

#include <numeric>

#include "cave/cave.hpp"
#include "kernels/grid/digest.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

std::vector<double> even_fills(std::size_t count) {
  std::vector<double> fills(count);
  for (std::size_t i = 0; i < count; ++i) fills[i] = static_cast<double>(i) / static_cast<double>(count - 1);
  return fills;
}

/// On every instruction set, the levels give the bit kernels' cave at the fills with those numbers.
void expect_bits(Recipe recipe, const std::vector<double>& fills, const std::vector<std::size_t>& chosen) {
  const FillScale scale(fills);
  std::vector<BitGrid> caves;
  for (const std::size_t fill : chosen) {
    recipe.fill = fills[fill];
    caves.push_back(make_cave(recipe));
  }
  for (const Isa isa : available_isas()) {
    LevelField field(recipe.size, recipe.edge, recipe.size.height, scale, isa);
    field.draw(recipe.seed, 0, recipe.size.height);
    for (const Stage& stage : recipe.stages) field.step(stage);
    std::vector<std::int64_t> walls(fills.size());
    field.count_walls(0, recipe.size.height, walls);
    BitGrid cave(recipe.size);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      field.mark_from(chosen[i] + 1, cave);
      cave.invert();
      ASSERT_TRUE(cave == caves[i]) << to_string(isa) << ' ' << to_string(recipe.stages[0]) << ' ' << fills[chosen[i]];
      ASSERT_EQ(walls[chosen[i]], tally(cave, isa).walls);
    }
  }
}

}  // namespace

TEST(Levels, GiveTheCavesOfAll53RulesAtEachEdgeAndWidth) {
  Dice dice(1);
  int rules = 0;
  for (int number = 0; number < 81; ++number) {
    const Rule rule = threshold_rule(number / 9, number % 9);
    if (!is_monotone({rule})) continue;
    ++rules;
    for (const Edge edge : {Edge::wall, Edge::open, Edge::wrap}) {
      for (const std::size_t count : {std::size_t{dice.pick({11U, 255U})}, std::size_t{dice.pick({256U, 65535U})},
                                      std::size_t{dice.pick({65536U, 100'001U})}}) {
        const auto any = [&] {
          return static_cast<std::size_t>(dice.between(0, static_cast<std::int64_t>(count) - 1));
        };
        expect_bits({.size = naive::awkward_size(dice),
                     .stages = {{rule, dice.between(1, 3)}},
                     .edge = edge,
                     .seed = dice.bits()},
                    even_fills(count), {0, any(), any(), any(), count - 1});
      }
    }
  }
  EXPECT_EQ(rules, 53);
  EXPECT_FALSE(is_monotone({life}));
  EXPECT_FALSE(is_monotone({threshold_rule(4, 4), 1, 2}));
}

TEST(Levels, PartTheFillsOnEitherSideOfEachCellsNoise) {
  const Recipe recipe{.size = {67, 3}, .stages = {{life, 0}}, .seed = 9};
  std::vector<double> fills;
  naive::for_each_cell(recipe.size, [&](Point cell) {
    const std::uint32_t noise = naive::uniform(recipe.seed, cell);
    for (const std::uint32_t limit : {noise, noise + 1, noise >> 20 << 20}) fills.push_back(limit * 0x1p-32);
  });
  std::ranges::sort(fills);
  std::vector<std::size_t> all(fills.size());
  std::iota(all.begin(), all.end(), 0);
  expect_bits(recipe, fills, all);
}

TEST(Levels, WithoutAScaleAreTheNoise) {
  const FillScale whole;
  for (const Isa isa : available_isas()) {
    LevelField field({70, 66}, Edge::wrap, 9, whole, isa);
    field.draw(4, -4, 9);
    naive::for_each_cell({70, 9}, [&](Point cell) {
      ASSERT_EQ(field.at(cell), naive::uniform(4, {cell.x, wrapped(cell.y - 4, 66)}));
    });
  }
}

TEST(Levels, KeepThePhaseOfBlinkingCellsOverManySteps) {
  for (const std::int64_t steps : {999, 1000}) {
    for (const Rule rule : {threshold_rule(5, 4), threshold_rule(3, 4), threshold_rule(4, 3)})
      expect_bits({.size = {131, 150}, .stages = {{rule, steps}}, .edge = Edge::wrap}, even_fills(21), {7, 9, 10, 12});
  }
}

}  // namespace doline
