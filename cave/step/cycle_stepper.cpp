#include "cave/step/cycle_stepper.hpp"

#include <algorithm>
#include <utility>

#include "kernels/base/interrupt.hpp"

namespace doline {
namespace {

/// The number of single steps after a candidate, and so the length of a stride. It is a whole pass of tiles.
constexpr std::int64_t cycle_stride = 16;
/// Most caves that settle at all have done so by this step, and need no test.
constexpr std::int64_t steps_before_first_test = 128;

Point position_of(const CaveState& state) { return state.endless ? state.endless->position : Point(); }

bool same_cave(const CaveState& a, const CaveState& b) { return position_of(a) == position_of(b) && a.grid == b.grid; }

}  // namespace

CycleStepper::CycleStepper(CaveState& state, StepExtras extras, const Backend& backend)
    : state_(state),
      extras_(std::move(extras)),
      backend_(backend),
      longest_period_(std::min<std::int64_t>(state.recipe.max_period, state.recipe.max_steps)),
      cleared_(state.step) {
  if (extras_.watch || extras_.pins != nullptr) own_ = backend_.basic_stepper(state_, extras_);
}

Stepper& CycleStepper::own_stepper() {
  if (!own_) own_ = backend_.basic_stepper(state_, extras_);
  return *own_;
}

void CycleStepper::sync() { own_stepper().sync(); }

Tally CycleStepper::count() { return own_stepper().count(); }

void CycleStepper::advance(std::int64_t limit) {
  if (state_.finished() || state_.step >= limit) return;
  if (state_.step < cleared_) return follow(limit);
  try {
    scout_on();
  } catch (const Interrupted&) {
    scouting_.reset();
    throw;
  }
}

/// A cave that settles goes to its end at once, whatever the limit, so that it is never saved within its cycle.
void CycleStepper::follow(std::int64_t limit) {
  const bool ends = ready_ && ready_->period != 0;
  if (ready_ && !extras_.watch && (ends || cleared_ <= limit)) return take_over(*std::exchange(ready_, {}));
  own_stepper().advance(std::min(limit, cleared_));
  if (ends && state_.step >= cleared_) state_.period = ready_->period;
}

void CycleStepper::take_over(CaveState later) {
  own_.reset();
  later.recipe.stages = state_.recipe.stages;
  later.recipe.max_steps = state_.recipe.max_steps;
  state_ = std::move(later);
}

void CycleStepper::start_scout() {
  if (own_ && !extras_.watch) own_->sync();
  scout_ = state_;
  scout_.recipe.max_steps += longest_period_ + 2 * cycle_stride;
  scouting_ = backend_.basic_stepper(scout_, {extras_.pins});
  candidate_step_ = state_.step + steps_before_first_test;
  candidate_.reset();
}

CycleStepper::Print CycleStepper::scouts_print() {
  const Tally sum = scouting_->count();
  return {sum, scout_.recipe.size, position_of(scout_)};
}

void CycleStepper::scout_on() {
  if (!scouting_) start_scout();
  const std::int64_t last = state_.recipe.max_steps;
  if (scout_.period != 0) {
    scouting_->sync();
    return end_search(scout_.step <= last ? std::optional(std::move(scout_)) : std::nullopt);
  }
  if (candidate_) return test_candidate();

  // The last candidate is the last step, so no other's test may pass that.
  if (scout_.step >= candidate_step_ && scout_.step + longest_period_ + 2 * cycle_stride > last) candidate_step_ = last;
  if (scout_.step < std::min(candidate_step_, last)) return scouting_->advance(std::min(candidate_step_, last));
  scouting_->sync();
  candidate_ = scout_;
  prints_ = {scouts_print()};
}

void CycleStepper::test_candidate() {
  const std::int64_t distance = scout_.step - candidate_->step;
  const bool single = distance < cycle_stride - 1;
  // From the last single step on, each stride is compared with as many earlier steps as it is long.
  const std::int64_t goal = scout_.step + (single ? 1 : cycle_stride);
  while (scout_.step < goal && !scout_.finished()) scouting_->advance(goal);
  if (scout_.period != 0) return;

  const Print now = scouts_print();
  if (std::ranges::count(prints_, now) > 0) {
    const int period = scouts_period();
    scouting_.reset();
    return end_search(period > longest_period_ ? std::nullopt : first_repeat(period));
  }
  if (single) prints_.push_back(now);
  if (scout_.step - candidate_->step < longest_period_) return;
  cleared_ = candidate_->step;
  ready_ = std::exchange(candidate_, {});
}

/// With no settled state, the cave does not settle within its steps.
void CycleStepper::end_search(std::optional<CaveState> settled) {
  scouting_.reset();
  candidate_.reset();
  scout_ = {};
  ready_ = std::move(settled);
  cleared_ = ready_ ? ready_->step : state_.recipe.max_steps;
}

/// The scout has met its own print again, so it is on a cycle. This goes round that once more.
int CycleStepper::scouts_period() {
  candidate_.reset();
  scout_.recipe.max_steps = scout_.step + longest_period_ + 1;
  const Print start = scouts_print();
  int period = 0;
  do {
    stop_if_interrupted();
    scouting_->advance(scout_.step + 1);
    ++period;
  } while (!scout_.finished() && scouts_print() != start);
  return period;
}

/// The state at the first step that equals the one a period before it, if the recipe has that many steps.
std::optional<CaveState> CycleStepper::first_repeat(int period) {
  const auto after = [&](const CaveState& from, std::int64_t steps) {
    return stepped_on(backend_, from, steps, extras_.pins);
  };
  std::int64_t on_cycle = scout_.step;
  scout_ = {};
  if (own_ && !extras_.watch) own_->sync();
  CaveState before = after(state_, 0);
  if (same_cave(before, after(before, period))) on_cycle = before.step;
  while (on_cycle - before.step > 1) {
    CaveState middle = after(before, (on_cycle - before.step) / 2);
    if (same_cave(middle, after(middle, period))) {
      on_cycle = middle.step;
    } else {
      before = std::move(middle);
    }
  }
  if (on_cycle + period > state_.recipe.max_steps) return std::nullopt;
  CaveState settled = after(before, on_cycle + period - before.step);
  settled.period = period;
  return settled;
}

}  // namespace doline
