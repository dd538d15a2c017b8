#include "cave/pins.hpp"

#include "cave/cave.hpp"
#include "cave/step/backend.hpp"
#include "tests/support/lattices.hpp"

namespace doline {
namespace {

/// A watcher makes the back end take single steps, which `Pins.HoldThroughEveryStep` checks against plain code.
void expect_as_in_single_steps(const Recipe& recipe, const Pins& pins) {
  const Context usual;
  const Backend& backend = backend_of(usual);
  CaveState expected = backend.start(recipe, {});
  backend.finish(expected, {}, {&pins, [](const BitGrid&) {}});
  for (const Isa isa : available_isas()) {
    const Context context{.isa = isa};
    CaveState state = backend_of(context).start(recipe, context);
    backend_of(context).finish(state, context, {&pins});
    EXPECT_TRUE(state.grid == expected.grid) << to_string(isa) << " " << to_string(recipe.size);
    EXPECT_EQ(std::pair(state.step, state.period), std::pair(expected.step, expected.period));
  }
}

/// Of one kind or both. They lie everywhere, or only in a corner, so that some tiles have none.
Pins scattered_pins(Dice& dice, Extent size) {
  Pins pins;
  const bool everywhere = dice.pick({false, true});
  const std::int64_t kinds = dice.between(1, 3);
  for (const std::int64_t kind : {1, 2}) {
    if ((kinds & kind) == 0) continue;
    BitGrid& pinned = kind == 1 ? pins.wall : pins.floor;
    pinned = make_cave({.size = size, .stages = {{life, 0}}, .fill = 0.02, .seed = dice.bits()});
    if (!everywhere) pinned.paint({{0, size.height / 4}, {size.width, size.height - size.height / 4}}, false);
  }
  return pins;
}

}  // namespace

TEST(Pins, HoldInTilesUnderEveryKindOfRule) {
  Dice dice(1);
  for (int example = 0; example < 24; ++example) {
    const Lattice lattice = example % 4 == 3 ? naive::lattice_numbered(example / 4 % 2, dice) : Lattice();
    Recipe recipe{.size = {dice.pick({5, 200, 481, 1003}), dice.pick({2, 38, 1100})},
                  .stages = {},
                  .edge = naive::random_edge(dice),
                  .seed = dice.bits()};
    for (const int most_steps : {20, 3}) {
      const Rule rule = lattice.is_classic() ? dice.pick({life, threshold_rule(3, 4), naive::random_rule(dice)})
                                             : naive::random_rule(dice, lattice);
      recipe.stages.push_back({rule, dice.between(1, most_steps)});
    }
    if (example % 4 == 0) recipe.stages.back().sparse = 6;
    expect_as_in_single_steps(recipe, scattered_pins(dice, recipe.size));
  }
}

TEST(Pins, HoldWhileACaveSettlesInPatches) {
  Dice dice(2);
  for (const Edge edge : {Edge::wall, Edge::open, Edge::wrap}) {
    const Recipe recipe{.size = {1000, 700}, .stages = {{threshold_rule(3, 4), settle}}, .edge = edge, .seed = 1};
    expect_as_in_single_steps(recipe, scattered_pins(dice, recipe.size));
  }
}

}  // namespace doline
