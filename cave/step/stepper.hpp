// Stepping a grid that is held whole, for any number of steps.
#pragma once

#include <cstdint>
#include <vector>

#include "cave/pins.hpp"
#include "cave/step/embers.hpp"
#include "cave/step/endless.hpp"
#include "cave/step/tiles.hpp"
#include "kernels/context.hpp"

namespace doline {

/// A cave part of the way through its recipe. A checkpoint is this value.
struct CaveState {
  Recipe recipe;
  /// For a window, the grid has an equal margin all round, as wide as the remaining steps reach or wider.
  BitGrid grid;
  std::int64_t step = 0;
  int period = 0;  ///< 1 or 2 once a recipe that settles has done so.
  /// Of a pattern on an endless floor. The recipe's size is then always the grid's, and its edge is open.
  std::optional<Endless> endless{};

  [[nodiscard]] std::int64_t margin() const { return (grid.width() - recipe.size.width) / 2; }

  /// Where the grid's top left lies in the seed's endless noise.
  [[nodiscard]] Point corner() const { return recipe.window.value_or(Point()) - Point{margin(), margin()}; }

  /// Moves an endless pattern to a grid of that area.
  void reframe(Area area);

  [[nodiscard]] bool finished() const { return period != 0 || step >= recipe.total_steps(); }
};

/// Throws InputError unless there is memory to step this recipe's grid, of which `held` copies exist already.
void require_room_to_step(const Recipe& recipe, int held = 0);

/// The recipe's noise, at step 0.
[[nodiscard]] CaveState start_cave(const Recipe& recipe, const Context& context);

/// The recipe's size, with the margin that a window still needs at that step.
[[nodiscard]] Extent held_size(const Recipe& recipe, std::int64_t step);

/// Advances a state, which must outlive it. It owns a second grid, and remembers which tiles have stopped changing.
class Stepper {
 public:
  Stepper(CaveState& state, Isa isa) : state_(state), isa_(isa) {}

  /// One pass over memory: a few steps, or any number once nothing changes, but not beyond step `limit`.
  void advance(std::int64_t limit);

  /// Runs to the end of the recipe.
  void finish(const Context& context);

  /// Drops as much of a window's margin as the remaining steps do not need, or fits an endless pattern's grid
  /// to its walls and its box. The last step does so too.
  void trim_margin();

  /// Whether the last pass began at that step, and left the cave as it was.
  [[nodiscard]] bool unchanged_since(std::int64_t step) const;

  /// Call this after changing the state's cells by other means.
  void forget() {
    last_pass_.clear();
    embers_.reset();
  }

 private:
  [[nodiscard]] Source source(const BitGrid& grid) const;
  [[nodiscard]] Pass pass_of(std::int64_t steps) const;
  [[nodiscard]] bool near_change(std::int64_t tile) const;
  void run_pass(const std::vector<Stage>& stages);
  [[nodiscard]] bool repeats(const BitGrid& grid, std::int64_t steps, std::int64_t period,
                             const std::vector<Area>& areas);
  [[nodiscard]] std::vector<Area> tiles(bool only_near_change = false) const;
  [[nodiscard]] std::int64_t steps_until_repeating(const BitGrid& grid, std::int64_t most,
                                                   const std::vector<Area>& areas);
  void stop_at(std::int64_t step, int period);
  void light_embers_if_few();
  void advance_embers();
  void stop_if_settled(std::int64_t steps);
  void make_room();

  CaveState& state_;
  Isa isa_;
  BitGrid before_;  ///< The grid as it was before the last pass.
  std::vector<Stage> last_pass_;
  Tiling tiling_;
  std::vector<char> changed_;     ///< By the last pass, for each tile.
  std::int64_t safe_until_ = 0;   ///< The step up to which an endless pattern cannot reach the edge of its grid.
  Point restless_{};              ///< Where it last showed that the cave has not settled.
  std::optional<Embers> embers_;  ///< While only they are stepped.
  double restless_share_ = 1;     ///< Of the patches, after the last pass.
  bool nearly_few_ = false;       ///< Half a pass will likely make them few enough.
};

/// The smallest area that holds an endless pattern's box, and its walls at every step from now on.
[[nodiscard]] Area area_of_all_steps(CaveState state, const Context& context);

/// Runs the state to its end a step at a time, which is some times slower than `Stepper`. The pins hold from the start
/// and after each step. `watch`, if given, then sees the cave. An endless pattern's grid must hold all its steps.
void step_pinned(CaveState& state, const Pins& pins, const std::function<void(const BitGrid&)>& watch,
                 const Context& context);

}  // namespace doline
