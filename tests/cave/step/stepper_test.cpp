#include "cave/step/backend.hpp"

#include "cave/cave.hpp"
#include "cave/step/tile_stepper.hpp"
#include "kernels/grid/digest.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

void expect_as_naive(const BitGrid& start, const std::vector<Stage>& stages, Edge edge) {
  const BitGrid expected = naive::step(start, stages, edge);
  for (const Isa isa : available_isas()) {
    EXPECT_TRUE(step(start, stages, edge, {.isa = isa}) == expected)
        << to_string(isa) << ' ' << to_string(start.size()) << ' ' << to_string(stages[0].rule) << ' '
        << stages[0].steps << ' ' << to_string(edge);
  }
}

/// Settling as it is defined: a step at a time.
CaveState settle_slowly(CaveState state) {
  for (BitGrid older; !state.finished(); ++state.step) {
    BitGrid next = step(state.grid, {{state.recipe.stages[0].rule, 1}}, state.recipe.edge);
    state.period = next == state.grid ? 1 : next == older ? 2 : 0;
    older = std::exchange(state.grid, next);
  }
  return state;
}

}  // namespace

TEST(Step, EveryInstructionSetMatchesTheReference) {
  Dice dice(1);
  for (int example = 0; example < 250; ++example) {
    std::vector<Stage> stages{{naive::random_rule(dice), dice.pick({0, 1, 1, 2, 3, 7, 8, 9, 16, 17, 35})}};
    if (example % 5 == 0) stages.push_back({naive::random_rule(dice), dice.between(0, 12)});
    expect_as_naive(naive::random_grid(naive::awkward_size(dice), dice), stages, naive::random_edge(dice));
  }
}

TEST(Step, TheRadiusTwoCountMatchesTheReference) {
  Dice dice(5);
  for (int example = 0; example < 66; ++example) {
    const std::vector<Stage> stages{{naive::random_rule(dice), dice.pick({1, 1, 4, 9}), example % 22},
                                    {naive::random_rule(dice), dice.between(0, 3)}};
    expect_as_naive(naive::random_grid(naive::awkward_size(dice), dice, 5 + 4 * (example % 22)), stages,
                    naive::random_edge(dice));
  }
}

TEST(Step, TilesMeetAtTheirCorners) {
  Dice dice(2);
  for (const Edge edge : {Edge::wall, Edge::open, Edge::wrap})
    expect_as_naive(naive::random_grid({999, 1051}, dice), {{life, 3}}, edge);
}

TEST(Step, EveryThresholdRuleMatchesTheReference) {
  Dice dice(3);
  for (int i = 0; i < 81; ++i) {
    for (const int percent : {15, 50, 85}) {
      expect_as_naive(naive::random_grid({70, 40}, dice, percent), {{threshold_rule(i / 9, i % 9), 1}}, Edge::wrap);
    }
  }
}

TEST(Step, AnyRuleMatchesTheReference) {
  Dice dice(6);
  for (int example = 0; example < 1500; ++example) {
    const Rule rule{static_cast<std::uint16_t>(dice.between(0, 511)), static_cast<std::uint16_t>(dice.between(0, 511))};
    // Its columns go from all floor to all wall, so that every count of neighbours comes up.
    BitGrid start({60, 21});
    naive::for_each_cell(start.size(), [&](Point cell) { start.set(cell, dice.between(0, 58) < cell.x); });
    expect_as_naive(start, {{rule, 1}}, Edge::open);
  }
}

TEST(Step, TheRPentominoHas116CellsAtStep1103) {
  BitGrid grid({1500, 1100});  // Its gliders cross into tiles that had been left alone.
  grid.paste(naive::grid_of({".##", "##.", ".#."}), {{}, {3, 3}}, {740, 540});
  for (const Isa isa : available_isas())
    EXPECT_EQ(tally(step(grid, {{life, 1103}}, Edge::open, {.isa = isa}), isa).walls, 116);
}

TEST(Step, AGliderCirclesATorusOfStillTiles) {
  constexpr std::int64_t side = 1443;  // The last column of tiles is 3 cells wide, so a tile's reach passes over it.
  BitGrid grid({side, side});
  grid.paste(naive::grid_of({".#.", "..#", "###"}), {{}, {3, 3}}, {100, 700});
  EXPECT_TRUE(step(grid, {{life, 4 * side}}, Edge::wrap) == grid);
}

TEST(Step, AGridThatRepeatsIsNotSteppedForNothing) {
  const BitGrid blinker = naive::grid_of({"...", "###", "..."});
  EXPECT_TRUE(step(blinker, {{life, max_stage_steps - 1}}, Edge::open) == naive::grid_of({".#.", ".#.", ".#."}));
  const std::vector<Stage> stages{{life, 1000}, {parse_rule("B1/S"), 3}, {life, 70}};
  expect_as_naive(blinker, stages, Edge::wall);
}

TEST(Settle, StopsAtTheFirstStepThatEqualsOneOfTheTwoBefore) {
  Dice dice(4);
  std::array<int, 3> periods{};
  for (int example = 0; example < 300; ++example) {
    const Recipe recipe{
        .size = example % 30 == 0 ? Extent{1500, 800} : Extent{dice.between(1, 70), dice.between(1, 40)},
        .stages = {{naive::random_rule(dice), settle}},
        .fill = dice.pick({0.0, 0.1, 0.4, 0.5}),
        .edge = naive::random_edge(dice),
        .max_steps = dice.pick({dice.between(0, 20), dice.between(20, 150)}),
        .seed = dice.bits()};
    CaveState state = backend_of({}).start(recipe, {});
    const CaveState expected = settle_slowly(state);
    TileStepper stepper(state, best_isa());
    while (!state.finished()) stepper.advance(state.step + dice.pick({1, 5, 99, 99}));
    ASSERT_EQ(state.step, expected.step) << example;
    ASSERT_EQ(state.period, expected.period) << example;
    ASSERT_TRUE(state.grid == expected.grid) << example;
    ++periods.at(static_cast<std::size_t>(state.period));
  }
  EXPECT_THAT(periods, testing::Each(testing::Gt(10)));
}

TEST(Settle, GivesTheSameWhereOnlyAFewCellsOfALargeCaveAreRestless) {
  Dice dice(7);
  const std::vector<std::pair<Rule, double>> caves{{threshold_rule(3, 4), 0.4}, {threshold_rule(4, 4), 0.5},
                                                   {threshold_rule(5, 3), 0.5}, {threshold_rule(3, 6), 0.5},
                                                   {threshold_rule(2, 4), 0.3}, {life, 0.02}};
  std::array<int, 3> periods{};
  for (std::size_t example = 0; example < 54; ++example) {
    const auto& [rule, fill] = caves[example % caves.size()];
    const Recipe recipe{.size = dice.pick({Extent{dice.between(520, 1200), dice.between(520, 1100)},
                                           Extent{dice.between(1, 60), 2500}, Extent{2500, dice.between(1, 60)}}),
                        .stages = {{rule, settle}},
                        .fill = fill,
                        .edge = naive::random_edge(dice),
                        .max_steps = dice.pick({dice.between(17, 50), std::int64_t{200}, std::int64_t{200}}),
                        .seed = dice.bits()};
    const CaveState expected = settle_slowly(backend_of({}).start(recipe, {}));
    ++periods.at(static_cast<std::size_t>(expected.period));
    for (const Isa isa : available_isas()) {
      CaveState state = backend_of({}).start(recipe, {});
      for (TileStepper stepper(state, isa); !state.finished();)
        stepper.advance(state.step + dice.pick({1, 7, 99, 99, 99}));
      ASSERT_EQ(std::pair(state.step, state.period), std::pair(expected.step, expected.period)) << example;
      ASSERT_TRUE(state.grid == expected.grid) << example;
    }
  }
  EXPECT_THAT(periods, testing::Each(testing::Gt(2)));
}

}  // namespace doline
