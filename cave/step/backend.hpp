// The one object that fills, steps and counts caves. Callers say what they want, and it chooses how.
// Every back end gives the same bits.
#pragma once

#include <functional>
#include <memory>

#include "cave/pins.hpp"
#include "cave/step/cave_state.hpp"
#include "kernels/context.hpp"
#include "kernels/grid/digest.hpp"
#include "kernels/grid/noise.hpp"

namespace doline {

/// Advances a state, which must outlive it. The state's grid is up to date, and in the form for storing, after `sync`.
class Stepper {
 public:
  virtual ~Stepper() = default;

  /// One pass over memory: a few steps, or any number once nothing changes, but not beyond step `limit`.
  virtual void advance(std::int64_t limit) = 0;

  /// Brings the state's grid up to date, and trims it.
  virtual void sync() = 0;

  /// What the grid would tally after `sync`. A device does not hand over its cells for that.
  [[nodiscard]] virtual Tally count() = 0;

  /// True only if the last pass began at that step, and left the cave as it was.
  [[nodiscard]] virtual bool unchanged_since(std::int64_t /*step*/) const { return false; }
};

/// What else happens at the start, and after each step.
struct StepExtras {
  const Pins* pins = nullptr;  ///< They are applied. They must outlive the stepper.
  /// It then sees the cave. An endless pattern's grid must already hold all its steps.
  std::function<void(const BitGrid&)> watch{};
};

/// Its functions throw InputError if a recipe is wrong or the cave does not fit in memory, and poll their context.
class Backend {
 public:
  using TakeBand = std::function<void(const Band&)>;

  virtual ~Backend() = default;

  /// The part of the endless noise whose top left is `from`.
  [[nodiscard]] virtual BitGrid fill(Extent size, Point from, const Noise& noise, const Context& context) const = 0;

  /// The whole cave of a recipe.
  [[nodiscard]] virtual BitGrid make(const Recipe& recipe, const Context& context) const = 0;

  /// Hands that cave to `take` from the top down, on the calling thread, without holding it whole. The recipe must be
  /// one that `can_stream`.
  virtual Tally stream(const Recipe& recipe, const Context& context, const TakeBand& take) const = 0;

  [[nodiscard]] std::unique_ptr<Stepper> stepper(CaveState& state, StepExtras extras) const;

  /// The same, but under `settle` it finds no cycle longer than two steps.
  [[nodiscard]] virtual std::unique_ptr<Stepper> basic_stepper(CaveState& state, StepExtras extras) const = 0;

  /// The grid's walls and its hash.
  [[nodiscard]] virtual Tally count(const BitGrid& grid) const = 0;

  /// The same of a recipe's cave, whose cells nobody needs.
  [[nodiscard]] virtual Tally count(const Recipe& recipe, const Context& context) const = 0;

  /// The recipe's noise, at step 0.
  [[nodiscard]] CaveState start(const Recipe& recipe, const Context& context) const;

  /// The same, only to be stepped. A device leaves its grid empty, and its stepper draws the noise.
  [[nodiscard]] virtual CaveState start_lazily(const Recipe& recipe, const Context& context) const {
    return start(recipe, context);
  }

  /// Steps the state to the end of its recipe.
  void finish(CaveState& state, const Context& context, StepExtras extras = {}) const;
};

/// Advances a state to the end of its recipe, and polls the context on the way. It does not `sync`.
void advance_to_end(Stepper& stepper, const CaveState& state, const Context& context);

/// A copy of the state after so many more steps of its last rule, whatever its recipe says of ending.
[[nodiscard]] CaveState stepped_on(const Backend& backend, CaveState state, std::int64_t steps, const Pins* pins);

/// The one that the context chooses. It lives as long as the process, and any thread may use it.
[[nodiscard]] const Backend& backend_of(const Context& context);

/// Whether the recipe has a fixed number of steps that reach at most 64 cells.
[[nodiscard]] bool can_stream(const Recipe& recipe);

/// The smallest area that holds an endless pattern's box, and its walls at every step from now on.
[[nodiscard]] Area area_of_all_steps(CaveState state, const Context& context);

}  // namespace doline
