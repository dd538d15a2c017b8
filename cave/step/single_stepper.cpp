#include "cave/step/single_stepper.hpp"

namespace doline {

SingleStepper::SingleStepper(CaveState& state, StepExtras extras, const Backend& backend, Step step)
    : state_(state), extras_(std::move(extras)), backend_(backend), step_(std::move(step)) {
  apply_extras();
  if (state_.finished()) state_.trim();
}

void SingleStepper::apply_extras() {
  if (extras_.pins != nullptr) extras_.pins->apply(state_.grid);
  if (extras_.watch) extras_.watch(state_.grid.cropped({{state_.margin(), state_.margin()}, state_.recipe.size}));
}

Tally SingleStepper::count() {
  sync();
  return backend_.count(state_.grid);
}

void SingleStepper::advance(std::int64_t limit) {
  if (state_.finished() || state_.step >= limit) return;
  const Recipe& recipe = state_.recipe;
  BitGrid& grid = state_.grid;
  if (recipe.settles()) older_.swap(before_);
  if (before_.size() != grid.size()) before_ = BitGrid(grid.size());

  step_(grid, stages_between(recipe, state_.step, 1).front(), state_.edge(), before_);
  grid.swap(before_);
  ++state_.step;

  apply_extras();
  if (recipe.settles()) state_.period = grid == before_ ? 1 : grid == older_ ? 2 : 0;
  if (state_.finished()) state_.trim();
}

}  // namespace doline
