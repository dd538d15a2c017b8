#include "cave/step/single_stepper.hpp"

#include "cave/step/tiles.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

SingleStepper::SingleStepper(CaveState& state, StepExtras extras, Isa isa)
    : state_(state), extras_(std::move(extras)), isa_(isa) {
  apply_extras();
  if (state_.finished()) state_.trim();
}

void SingleStepper::apply_extras() {
  if (extras_.pins != nullptr) extras_.pins->apply(state_.grid);
  if (extras_.watch) extras_.watch(state_.grid.cropped({{state_.margin(), state_.margin()}, state_.recipe.size}));
}

void SingleStepper::advance(std::int64_t limit) {
  if (state_.finished() || state_.step >= limit) return;
  const Recipe& recipe = state_.recipe;
  BitGrid& grid = state_.grid;
  if (recipe.settles()) older_.swap(before_);
  if (before_.size() != grid.size()) before_ = BitGrid(grid.size());

  const Pass pass(stages_between(recipe, state_.step, 1), isa_);
  const Tiling tiling{grid.size(), {2048, tile_height}};
  const Source source{grid, {}, tiling.whole, state_.edge()};
  parallel_each(tiling.count(), [&](std::int64_t i) { pass.run(source, tiling[i], before_, tiling[i].corner); });
  grid.swap(before_);
  ++state_.step;

  apply_extras();
  if (recipe.settles()) state_.period = grid == before_ ? 1 : grid == older_ ? 2 : 0;
  if (state_.finished()) state_.trim();
}

}  // namespace doline
