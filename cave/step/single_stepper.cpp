#include "cave/step/single_stepper.hpp"

#include <utility>

#include "kernels/base/interrupt.hpp"

namespace doline {

SingleStepper::SingleStepper(CaveState& state, StepExtras extras, const Backend& backend, Step step)
    : state_(state), extras_(std::move(extras)), backend_(backend), step_(std::move(step)) {
  if (extras_.pins != nullptr) extras_.pins->apply(state_.grid);
  show();
  if (state_.finished()) state_.trim();
}

void SingleStepper::show() const {
  if (extras_.watch)
    extras_.watch(state_.grid.cropped({diagonal_in(state_.recipe.size, state_.margin()), state_.recipe.size}));
}

void SingleStepper::sync() {
  state_.trim();
  has_ahead_ = has_ahead_ && !state_.endless;
  safe_until_ = 0;
}

Tally SingleStepper::count() {
  sync();
  return backend_.count(state_.grid);
}

/// From a grid at that step.
void SingleStepper::step_into(const BitGrid& from, std::int64_t step, BitGrid& to) const {
  if (to.size() != from.size()) to = BitGrid(from.size());
  step_(from, stages_between(state_.recipe, step, 1).front(), state_.edge(), to);
  if (extras_.pins != nullptr) extras_.pins->apply(to);
}

void SingleStepper::take_step() {
  if (std::exchange(has_ahead_, false)) {
    before_.swap(ahead_);
  } else {
    step_into(state_.grid, state_.step, before_);
  }
  state_.grid.swap(before_);
  ++state_.step;
  show();
}

/// A watcher's grid already holds all the steps.
void SingleStepper::make_room() {
  constexpr std::int64_t steps_at_once = 2;
  if (!state_.endless || extras_.watch || state_.step + steps_at_once <= safe_until_) return;
  state_.reframe(roomy_area(state_.grid, *state_.endless));
  has_ahead_ = false;
  safe_until_ = state_.step + clearance(state_.grid) / state_.recipe.lattice().radius();
}

/// From time to time it asks whether two steps change nothing. If so, neither will their repeats within the stage.
void SingleStepper::skip_repeats(std::int64_t limit) {
  constexpr std::int64_t steps_between_looks = 128;
  if (extras_.watch || state_.step % steps_between_looks != steps_between_looks - 1) return;
  const std::int64_t left = stages_between(state_.recipe, state_.step, limit - state_.step).front().steps;
  if (left < steps_between_looks) return;
  step_into(state_.grid, state_.step, before_);
  step_into(before_, state_.step + 1, ahead_);
  if (ahead_ == state_.grid) state_.step += (left - 1) / 2 * 2;
}

void SingleStepper::advance(std::int64_t limit) {
  if (state_.finished() || state_.step >= limit) return;
  make_room();
  if (!state_.recipe.settles()) {
    skip_repeats(limit);
    take_step();
  } else {
    // It looks a step ahead, so that a state that is saved never needs an earlier one to tell that it has settled.
    const Uninterrupted whole;
    take_step();
    if (state_.grid == before_) state_.period = 1;
    if (!state_.finished()) step_into(state_.grid, state_.step, ahead_);
    has_ahead_ = !state_.finished();
    if (has_ahead_ && ahead_ == before_) {
      take_step();
      state_.period = 2;
    }
  }
  if (state_.finished()) state_.trim();
}

}  // namespace doline
