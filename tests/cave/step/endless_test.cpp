#include "cave/cave.hpp"
#include "cave/step/backend.hpp"
#include "cave/step/tile_stepper.hpp"
#include "kernels/base/interrupt.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {

TEST(Endless, APatternIsAsOnAFloorThatItCannotCross) {
  Dice dice(1);
  for (int example = 0; example < 12; ++example) {
    const BitGrid start = naive::random_grid({dice.between(1, 70), dice.between(1, 20)}, dice);
    const Rule rule{static_cast<std::uint16_t>(2 * dice.between(0, 255)),
                    static_cast<std::uint16_t>(dice.between(0, 511))};
    const std::int64_t steps = dice.between(0, 200);
    const Area box{{-3, 5}, start.size()};
    CaveState state{
        {.size = box.size, .stages = {{rule, steps}}, .edge = Edge::open}, start, 0, 0, Endless{box.corner, box}};
    backend_of({}).finish(state, {});

    const Area floor{box.corner - Point{steps, steps}, {box.size.width + 2 * steps, box.size.height + 2 * steps}};
    const BitGrid expected = step(reframed(start, box.corner, floor), {{rule, steps}}, Edge::open);
    Area smallest = box;
    for (std::int64_t y = 0; y < expected.height(); ++y) {
      for (std::int64_t x = 0; x < expected.width(); ++x) {
        if (expected.wall({x, y})) smallest = enclosing(smallest, {floor.corner + Point{x, y}, {1, 1}});
      }
    }
    ASSERT_EQ(state.endless.value_or(Endless()).position, smallest.corner);
    ASSERT_TRUE(state.grid == expected.cropped({smallest.corner - floor.corner, smallest.size})) << to_string(rule);
  }
}

TEST(Stepper, GoesOnToTheSameEndWhereverItIsInterrupted) {
  const Recipe recipe{.size = {1100, 800}, .stages = {{threshold_rule(3, 4), settle}}, .seed = 1};
  CaveState whole = backend_of({}).start(recipe, {});
  backend_of({}).finish(whole, {});
  int interruptions = 0;
  for (int patience = 0; patience < 30; ++patience) {
    CaveState state = backend_of({}).start(recipe, {});
    TileStepper stepper(state, best_isa());
    const auto finish = [&] {
      while (!state.finished()) stepper.advance(INT64_MAX);
    };
    int left = patience;
    const Context context{.cancelled = [&] { return left-- == 0; }};
    try {
      const Interruptible scope(context);
      with_threads(1, finish);
    } catch (const Interrupted&) {
      ++interruptions;
      finish();
    }
    ASSERT_EQ(state.step, whole.step) << patience;
    ASSERT_TRUE(state.grid == whole.grid) << patience;
  }
  EXPECT_GT(interruptions, 5);
}

}  // namespace doline
