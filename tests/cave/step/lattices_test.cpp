#include "tests/support/lattices.hpp"

#include "cave/cave.hpp"
#include "cave/step/backend.hpp"
#include "cave/step/tiles.hpp"
#include "kernels/grid/noise.hpp"

namespace doline {
namespace {

void expect_every_isa_as_naive(const BitGrid& start, const std::vector<Stage>& stages, Edge edge) {
  const BitGrid expected = naive::step(start, stages, edge);
  for (const Isa isa : available_isas()) {
    EXPECT_TRUE(step(start, stages, edge, {.isa = isa}) == expected)
        << to_string(isa) << ' ' << to_string(start.size()) << ' ' << to_string(stages[0]) << ' ' << to_string(edge);
  }
}

BitGrid noise_of(const Recipe& recipe, Extent size, Point from = {}) {
  return noise_grid(size, from, {recipe.seed, recipe.fill}, best_isa());
}

}  // namespace

TEST(Lattices, EachMatchesTheReferenceOnEveryInstructionSet) {
  Dice dice(1);
  for (int example = 0; example < 300; ++example) {
    const Lattice lattice = naive::lattice_numbered(example, dice);
    const Recipe recipe = naive::random_recipe(dice, lattice, suits_tiles(lattice) ? dice.pick({2, 20}) : 2);
    expect_every_isa_as_naive(noise_of(recipe, recipe.size), recipe.stages, recipe.edge);
  }
}

TEST(Lattices, TilesAndBoxesMeetWithoutASeam) {
  Dice dice(2);
  const std::vector<std::pair<const char*, Extent>> caves{{"B245/S3H", {999, 1050}},
                                                          {"B13/S012V", {999, 1051}},
                                                          {"3D1,4..9,13,26/0,3,10..17", {2100, 67, 2}},
                                                          {"3D1,4..9,13,26/0,3,10..17", {20, 67, 131}},
                                                          {"3D0,2,3/1,3,6F", {20, 67, 131}},
                                                          {"R2,C0,M0,S8..12,B10..14,NM", {2100, 260}}};
  for (const auto& [rule, size] : caves)
    expect_every_isa_as_naive(naive::random_grid(size, dice), {{parse_rule(rule), 1}}, naive::random_edge(dice));
}

TEST(Lattices, EveryRadiusCountsFromNoWallsToAll) {
  Dice dice(3);
  for (int radius = 2; radius <= max_radius; ++radius) {
    BitGrid start({130, 9});
    naive::for_each_cell(start.size(), [&](Point cell) { start.set(cell, dice.between(20, 109) < cell.x); });
    for (const Neighborhood shape : {Neighborhood::moore, Neighborhood::von_neumann}) {
      const Lattice lattice(shape, radius);
      expect_every_isa_as_naive(start, {{threshold_rule(lattice.neighbours(), 0, lattice), 1}}, Edge::wrap);
      expect_every_isa_as_naive(start, {{naive::random_rule(dice, lattice), 1}}, naive::random_edge(dice));
    }
  }
}

TEST(Lattices, NoiseInThreeDimensionsFollowsItsDefinition) {
  const Point from{-37, 60, -2};
  const Recipe recipe{.fill = 0.41, .seed = 7};
  const BitGrid grid = noise_of(recipe, {70, 9, 4}, from);
  naive::for_each_cell(grid.size(), [&](Point cell) {
    ASSERT_EQ(grid.wall(cell), naive::uniform(recipe.seed, from + cell) < least_floor(recipe.fill));
  });
}

TEST(Lattices, ACaveIsItsNoiseSteppedAndAWindowIsPartOfALargerOne) {
  Dice dice(4);
  for (int example = 0; example < 120; ++example) {
    const Lattice lattice = naive::lattice_numbered(example, dice);
    Recipe recipe =
        naive::random_recipe(dice, lattice, example % 5 == 0 && !lattice.is_3d() ? 70 / lattice.radius() : 4);
    ASSERT_TRUE(make_cave(recipe) == step(noise_of(recipe, recipe.size), recipe.stages, recipe.edge)) << example;
    recipe.window = naive::random_window(dice, lattice);
    const std::int64_t margin = 2 * divide_up(reach_of(recipe.stages), 2);
    const Point corner = diagonal_in(recipe.size, margin);
    const BitGrid larger =
        step(noise_of(recipe, recipe.size.grown(margin), *recipe.window - corner), recipe.stages, Edge::wall);
    ASSERT_TRUE(make_cave(recipe) == larger.cropped({corner, recipe.size})) << example;
  }
}

TEST(Lattices, SlabsJoinToTheWholeCave) {
  const std::vector<std::pair<const char*, Extent>> caves{{"3D13..26/14..26", {1030, 1000, 90}},
                                                          {"R2,C0,M1,S13..25,B13..25,NM", {9000, 9000}},
                                                          {"B456/S3456H", {40'001, 3000}}};
  for (const auto& [rule, size] : caves) {
    const Recipe recipe{.size = size, .stages = {{parse_rule(rule), 2}}, .fill = 0.5, .edge = Edge::wrap, .seed = 1};
    int bands = 0;
    const Tally sum = backend_of({}).stream(recipe, {}, [&](const Band&) { ++bands; });
    EXPECT_GT(bands, 1) << rule;
    EXPECT_EQ(sum, tally(step(noise_of(recipe, size), recipe.stages, recipe.edge), best_isa())) << rule;
  }
}

TEST(Lattices, SettlingStopsAtTheFirstRepeatHoweverItIsInterrupted) {
  Dice dice(5);
  std::array<int, 3> periods{};
  for (int example = 0; example < 240; ++example) {
    Recipe recipe = naive::random_recipe(dice, naive::lattice_numbered(example, dice), 1);
    recipe.stages = {{recipe.stages[0].rule, settle}};
    recipe.max_steps = dice.between(0, 40);
    recipe.max_period = 2;  // cycle_stepper_test.cpp has the longer ones.
    CaveState state = backend_of({}).start(recipe, {});
    CaveState expected = state;
    for (BitGrid older; !expected.finished(); ++expected.step) {
      BitGrid next = step(expected.grid, {{recipe.stages[0].rule, 1}}, recipe.edge);
      expected.period = next == expected.grid ? 1 : next == older ? 2 : 0;
      older = std::exchange(expected.grid, next);
    }
    while (!state.finished()) {
      const auto stepper = backend_of({}).stepper(state, {});
      for (std::int64_t turns = dice.pick({1, 3}); turns > 0; --turns) stepper->advance(INT64_MAX);
      stepper->sync();
    }
    ASSERT_EQ(std::pair(state.step, state.period), std::pair(expected.step, expected.period)) << example;
    ASSERT_TRUE(state.grid == expected.grid) << example;
    ++periods.at(static_cast<std::size_t>(state.period));
  }
  EXPECT_THAT(periods, testing::Each(testing::Gt(5)));
}

TEST(Lattices, ACaveThatRepeatsIsNotSteppedForNothing) {
  Dice dice(6);
  BitGrid start = naive::random_grid({9, 5, 3}, dice);
  const BitGrid last = step(start, {{parse_rule("3D/0..26"), max_stage_steps - 1}}, Edge::wall);
  start.invert();
  EXPECT_TRUE(last == start);
}

TEST(Lattices, EachNotationIsReadAndWrittenAsGollyHasIt) {
  const Lattice cubes(Neighborhood::moore, 1, 3);
  EXPECT_EQ(parse_rule("3D13..26/14..26"), threshold_rule(13, 13, cubes));
  EXPECT_EQ(parse_rule("13,13", cubes), threshold_rule(13, 13, cubes));
  EXPECT_EQ(to_string(parse_rule("13-26/13-14,17-19/2/M")), "3D13..26/13,14,17..19");
  EXPECT_EQ(to_string(parse_rule("0-6/1,3/2/N")), "3D0..6/1,3F");
  EXPECT_EQ(to_string(parse_rule("3/245h")), "B245/S3H");
  EXPECT_EQ(parse_rule("R4,C0,M1,S41..81,B41..81,NM"), threshold_rule(40, 40, Lattice(Neighborhood::moore, 4)));
  EXPECT_EQ(parse_rule("R1,C0,M0,S2..3,B3..3,NM"), life);
  Dice dice(7);
  for (int example = 0; example < 600; ++example) {
    const Rule rule = naive::random_rule(dice, naive::lattice_numbered(example, dice));
    ASSERT_EQ(parse_rule(to_string(rule)), rule) << to_string(rule);
  }
  for (const char* rule : {"4/4/5/M", "R2,C3,M1,S1..2,B3..4,NM", "B2/S/C3"}) EXPECT_REFUSED(parse_rule(rule), "states");
  EXPECT_REFUSED(parse_rule("B7/S3H"), "counts from 0 to 6");
  EXPECT_REFUSED(parse_rule("R17,C0,M1,S1..2,B3..4,NM"), "from 1 to 16");
}

}  // namespace doline
