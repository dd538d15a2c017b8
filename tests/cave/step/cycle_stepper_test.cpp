#include "cave/step/cycle_stepper.hpp"

#include "cave/cave.hpp"
#include "cave/step/activity.hpp"
#include "tests/support/lattices.hpp"

namespace doline {
namespace {

/// Every step of a recipe that settles, up to the first that equals an earlier one.
struct Course {
  std::vector<BitGrid> steps;
  int period = 0;
};

Course course_of(const CaveState& start) {
  const Recipe& recipe = start.recipe;
  Course course{{start.grid}};
  while (course.period == 0 && std::ssize(course.steps) <= recipe.max_steps) {
    BitGrid next = step(course.steps.back(), {{recipe.stages[0].rule, 1}}, recipe.edge);
    const auto back = std::find(course.steps.rbegin(), course.steps.rend(), next) - course.steps.rbegin() + 1;
    if (back <= std::min<std::int64_t>(std::ssize(course.steps), recipe.max_period))
      course.period = static_cast<int>(back);
    course.steps.push_back(std::move(next));
  }
  return course;
}

/// So small that cycles of all lengths come up.
Recipe tiny_recipe(Dice& dice, int example) {
  const Lattice lattice = example % 2 == 0 ? Lattice() : naive::lattice_numbered(example / 2, dice);
  Rule rule = naive::random_rule(dice, lattice);
  while (as_threshold(rule)) rule = naive::random_rule(dice, lattice);
  return {.size = {dice.between(3, 6), 2 * dice.between(1, 3), lattice.is_3d() ? 2 : 0},
          .stages = {{rule, settle}},
          .edge = naive::random_edge(dice),
          .max_steps = dice.pick({dice.between(0, 40), dice.between(100, 500)}),
          .seed = dice.bits(),
          .max_period = static_cast<int>(dice.pick({dice.between(3, 40), std::int64_t{usual_max_period}}))};
}

}  // namespace

TEST(LongCycles, StopAtTheFirstRepeatHoweverTheyAreSavedAndResumed) {
  Dice dice(1);
  int long_cycles = 0;
  int unsettled = 0;
  for (int example = 0; example < 4000; ++example) {
    CaveState state = backend_of({}).start(tiny_recipe(dice, example), {});
    const Course expected = course_of(state);
    while (!state.finished()) {
      const auto stepper = backend_of({}).stepper(state, {});
      const std::int64_t limit = state.step + dice.pick({7, 50, 1000});
      while (!state.finished() && state.step < limit) stepper->advance(limit);
      stepper->sync();
    }
    ASSERT_EQ(std::pair(state.step + 1, state.period), std::pair(std::ssize(expected.steps), expected.period))
        << example;
    ASSERT_TRUE(state.grid == expected.steps.back()) << example;
    long_cycles += state.period > 16 ? 1 : 0;
    unsettled += state.period == 0 && state.step >= 100 ? 1 : 0;
  }
  EXPECT_GT(long_cycles, 15);
  EXPECT_GT(unsettled, 15);
}

TEST(LongCycles, AWatcherSeesEachStepOnceAndTheLastOnesChangesAreCounted) {
  Dice dice(2);
  for (int example = 0; example < 600; ++example) {
    CaveState state = backend_of({}).start(tiny_recipe(dice, example), {});
    const std::vector<BitGrid> expected = course_of(state).steps;
    std::vector<BitGrid> seen;
    StepExtras extras;
    if (example % 3 == 0) extras.watch = [&](const BitGrid& cave) { seen.push_back(cave); };
    std::int64_t changed = 0;
    naive::for_each_cell(state.grid.size(), [&](Point cell) {
      changed += expected.size() > 1 && expected.back().wall(cell) != expected.rbegin()[1].wall(cell) ? 1 : 0;
    });
    ASSERT_EQ(finish_and_count_changes(state, {}, extras), changed) << example;
    ASSERT_TRUE(!extras.watch || seen == expected) << example;
  }
}

TEST(LongCycles, AGliderComesBackRoundATorus) {
  CaveState state{{.size = {256, 256}, .stages = {{life, settle}}, .edge = Edge::wrap}, BitGrid({256, 256})};
  state.grid.paste(naive::grid_of({".#.", "..#", "###"}), {{}, {3, 3}}, {});
  backend_of({}).finish(state, {});
  EXPECT_EQ(std::pair(state.step, state.period), std::pair(std::int64_t{1024}, 1024));
}

}  // namespace doline
