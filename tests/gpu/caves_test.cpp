#include "cave/cave.hpp"
#include "kernels/base/interrupt.hpp"
#include "tests/gpu/on_device.hpp"
#include "tests/support/lattices.hpp"

namespace doline {
namespace {

Recipe random_recipe(Dice& dice, std::int64_t most_steps) {
  Recipe recipe{.size = naive::awkward_size(dice),
                .stages = {},
                .fill = dice.pick({0.0, 1.0, 0.5, 0.3, 0.4, 0.4123456789, 0.55}),
                .edge = naive::random_edge(dice),
                .seed = dice.bits()};
  for (std::int64_t stages = dice.pick({1, 1, 3}), i = 0; i < stages; ++i) {
    const int sparse = dice.pick({-1, -1, -1, static_cast<int>(dice.between(0, 21))});
    recipe.stages.push_back({naive::random_rule(dice), dice.between(0, most_steps / stages), sparse});
  }
  const auto far = [&] { return dice.pick({dice.between(-200, 200), dice.between(-(1LL << 61), 1LL << 61)}); };
  if (dice.between(0, 3) == 0) recipe.window = {far(), far()};
  return recipe;
}

BitGrid streamed(const Backend& backend, const Recipe& recipe, Tally& sum, int& bands) {
  BitGrid grid(recipe.size);
  sum = backend.stream(recipe, {}, [&](const Band& band) {
    grid.paste(band.grid, {{}, {grid.width(), band.rows}}, {0, band.top});
    ++bands;
  });
  return grid;
}

}  // namespace

TEST_F(OnDevice, NoiseFollowsItsDefinitionInEveryCell) {
  const Point from{-37, (1LL << 40) - 5};
  const Noise noise{7, 0.4123456789};
  const BitGrid grid = device().fill({130, 70}, from, noise, {});
  naive::for_each_cell(grid.size(), [&](Point cell) {
    ASSERT_EQ(grid.wall(cell), naive::uniform(noise.seed, from + cell) < least_floor(noise.fill));
  });
}

TEST_F(OnDevice, StepsAreThoseOfPlainCode) {
  Dice dice(1);
  for (int trial = 0; trial < trials(60); ++trial) {
    const Recipe recipe = random_recipe(dice, 3);
    const BitGrid start = naive::random_grid(recipe.size, dice);
    ASSERT_EQ(step(start, recipe.stages, recipe.edge, context_), naive::step(start, recipe.stages, recipe.edge))
        << text_of(recipe);
  }
}

TEST_F(OnDevice, AnyRecipeGivesTheCpusCellsAndTally) {
  Dice dice(2);
  for (int trial = 0; trial < trials(200); ++trial) {
    shuffle_tuning(dice);
    const Recipe recipe = random_recipe(dice, trial % 8 == 7 ? 90 : 9);
    const BitGrid expected = cpu().make(recipe, {});
    ASSERT_EQ(device().make(recipe, {}), expected) << text_of(recipe);
    ASSERT_EQ(device().count(recipe, {}), cpu().count(expected)) << text_of(recipe);
  }
}

TEST_F(OnDevice, OtherLatticesGiveTheCpusCellsWholeOrInBands) {
  Dice dice(11);
  for (int trial = 0; trial < trials(120); ++trial) {
    shuffle_tuning(dice);
    tuning().largest_buffer = trial % 3 == 0 ? 1 << 18 : usual_.largest_buffer;
    const Lattice lattice = naive::lattice_numbered(trial % 4, dice);
    Recipe recipe = naive::random_recipe(dice, lattice, 2);
    if (trial % 3 == 0) recipe.size = lattice.is_3d() ? Extent{130, 70, 200} : Extent{1000, 2500};
    if (trial % 5 == 0) recipe.window = naive::random_window(dice, lattice);
    if (trial % 15 == 1) recipe.stages = {{recipe.stages[0].rule, settle}};
    recipe.max_steps = 30;
    ASSERT_EQ(device().make(recipe, {}), cpu().make(recipe, {})) << text_of(recipe);
  }
  EXPECT_REFUSED(make_cave(usual_recipe(Lattice(Neighborhood::moore, 2)), context_), "cannot step");
}

TEST_F(OnDevice, CompiledRulesGiveTheCpusCellsInStripsOfAnyShape) {
  tuning().own_circuit_updates = 0;
  Dice dice(3);
  // A rule for each way of finding its circuit. Every pair of a rule and a pass takes seconds to compile.
  const std::array<Stage, 3> stages{{{life, 17}, {threshold_rule(3, 4), 7}, {parse_rule("B25/S036"), 3}}};
  for (int trial = 0; trial < trials(150); ++trial) {
    shuffle_tuning(dice);
    Recipe recipe = random_recipe(dice, 0);
    recipe.fill = 0.4;
    recipe.stages = {stages[static_cast<std::size_t>(trial) % stages.size()]};
    if (trial % 2 == 0) {
      recipe.size = {112 * dice.between(1, 5) + dice.between(-9, 9), dice.between(40, 130)};
      tuning().busy_items = dice.pick({16, 1 << 16});
    }
    ASSERT_EQ(device().make(recipe, {}), cpu().make(recipe, {})) << text_of(recipe);
  }
}

TEST_F(OnDevice, ALargeCaveHasTheCpusTally) {
  tuning().own_circuit_updates = 0;
  for (const Edge edge : {Edge::wall, Edge::wrap}) {
    const Recipe recipe{.size = {5001, 3003}, .stages = {{life, 73}}, .edge = edge, .seed = 1};
    EXPECT_EQ(device().count(recipe, {}), cpu().count(recipe, {}));
  }
}

TEST_F(OnDevice, ACaveLargerThanTheMemoryIsStreamedInBands) {
  Dice dice(4);
  for (int trial = 0; trial < trials(60); ++trial) {
    Recipe recipe = random_recipe(dice, 6);
    recipe.size = {dice.between(1, 150), dice.between(60, 200)};
    tuning().largest_buffer = 8 * divide_up(recipe.size.width + (recipe.window ? 87 : 0), 64) * dice.between(25, 28);
    Tally sum;
    int bands = 0;
    const BitGrid expected = cpu().make(recipe, {});
    ASSERT_EQ(streamed(device(), recipe, sum, bands), expected) << text_of(recipe);
    ASSERT_EQ(sum, cpu().count(expected));
    ASSERT_EQ(device().make(recipe, {}), expected);
    ASSERT_GE(bands, 2);
  }
}

TEST_F(OnDevice, ACaveThatMustBeHeldAndDoesNotFitIsRefusedWithTheAmount) {
  tuning().memory = 1 << 20;
  EXPECT_REFUSED(device().count({.size = {2048, 2048}, .stages = {{life, 65}}}, {}), "needs 1.5 MiB on the device");
  EXPECT_REFUSED(device().count({.size = {1 << 20, 100}}, {}), "make the cave narrower");
}

TEST_F(OnDevice, SettlingStopsAtTheCpusStepAndEitherGoesOnFromTheOthersState) {
  Dice dice(5);
  int periods[3] = {};
  for (int trial = 0; trial < trials(60); ++trial) {
    shuffle_tuning(dice);
    const Recipe recipe{.size = {dice.between(1, 70), dice.between(1, 40)},
                        .stages = {{dice.pick({threshold_rule(3, 4), threshold_rule(5, 3), life}), settle}},
                        .fill = dice.pick({0.0, 0.4, 0.4, 0.5}),
                        .edge = naive::random_edge(dice),
                        .max_steps = dice.pick({dice.between(1, 20), std::int64_t{120}}),
                        .seed = dice.bits()};
    CaveState expected = cpu().start(recipe, {});
    cpu().finish(expected, {});
    ++periods[std::min(expected.period, 2)];
    for (const auto& [first, second] : {std::pair(&device(), &device()), {&device(), &cpu()}, {&cpu(), &device()}}) {
      CaveState state = first->start_lazily(recipe, {});
      const std::unique_ptr<Stepper> begun = first->stepper(state, {});
      begun->advance(std::max<std::int64_t>(expected.step - dice.between(0, 4), 0));
      begun->sync();
      second->finish(state, {});
      ASSERT_EQ(std::tie(state.step, state.period), std::tie(expected.step, expected.period)) << text_of(recipe);
      ASSERT_EQ(state.grid, expected.grid) << text_of(recipe);
    }
  }
  if (trials(60) == 60) {
    EXPECT_THAT(periods, testing::Each(testing::Gt(3)));
  }
}

TEST_F(OnDevice, PinsAndAWatcherSeeWhatTheyDoOnTheCpu) {
  Dice dice(6);
  for (int trial = 0; trial < trials(40); ++trial) {
    Recipe recipe = random_recipe(dice, 8);
    recipe.window.reset();
    recipe.max_steps = 30;
    if (trial % 3 == 0) recipe.stages = {{threshold_rule(3, 4), settle}};
    Pins pins;
    if (trial % 4 != 1) pins.wall = naive::random_grid(recipe.size, dice, 5);
    if (trial % 4 != 2) pins.floor = naive::random_grid(recipe.size, dice, 5);
    const auto course = [&](const Backend& backend, bool watched) {
      std::vector<BitGrid> seen;
      CaveState state = backend.start_lazily(recipe, {});
      StepExtras extras{&pins};
      if (watched) extras.watch = [&](const BitGrid& grid) { seen.push_back(grid); };
      backend.finish(state, {}, extras);
      return std::tuple(state.step, state.period, state.grid, seen);
    };
    for (const bool watched : {false, true})
      ASSERT_EQ(course(device(), watched), course(cpu(), watched)) << text_of(recipe);
  }
}

TEST_F(OnDevice, AGliderFliesOverAnEndlessFloor) {
  const auto flown = [](const Backend& backend) {
    CaveState state{.recipe = {.size = {3, 3}, .stages = {{life, 500}}, .edge = Edge::open},
                    .grid = naive::grid_of({".#.", "..#", "###"}),
                    .endless = Endless{{}, {{}, {3, 3}}}};
    backend.finish(state, {});
    return state.grid;
  };
  const BitGrid grid = flown(device());
  EXPECT_EQ(grid.size(), (Extent{128, 128}));
  EXPECT_EQ(grid, flown(cpu()));
}

TEST_F(OnDevice, StepsThatChangeNothingTakeNoTime) {
  const Recipe recipe{.size = {40, 30}, .stages = {{threshold_rule(3, 4), max_stage_steps - 1}}, .seed = 1};
  EXPECT_EQ(device().make(recipe, {}), cpu().make(recipe, {}));
}

TEST_F(OnDevice, AnInterruptionAtAnyMomentLeavesAStateThatGoesOnRightly) {
  tuning().launch_work = 1 << 15;
  for (const std::int64_t steps : {std::int64_t{70}, settle}) {
    const Recipe recipe{.size = {90, 40}, .stages = {{threshold_rule(3, 4), steps}}, .fill = 0.45, .seed = 2};
    CaveState expected = cpu().start(recipe, {});
    cpu().finish(expected, {});
    for (int trial = 0; trial < trials(30); ++trial) {
      CaveState state = device().start_lazily(recipe, {});
      const std::unique_ptr<Stepper> stepper = device().stepper(state, {});
      const Context impatient{.cancelled = [left = 7 * trial]() mutable { return left-- <= 0; }};
      try {
        const Interruptible scope(impatient);
        advance_to_end(*stepper, state, {});
      } catch (const Interrupted&) {
        ASSERT_FALSE(state.finished());
      }
      stepper->sync();
      cpu().finish(state, {});
      ASSERT_EQ(std::tie(state.step, state.grid), std::tie(expected.step, expected.grid)) << trial;
    }
  }
}

}  // namespace doline
