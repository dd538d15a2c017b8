#include "cave/step/activity.hpp"

#include <algorithm>
#include <functional>

namespace doline {
namespace {

/// Leaves out any margin of a window. Endless patterns are laid on the area that holds both.
std::int64_t changes_between(const CaveState& before, const CaveState& after, Isa isa) {
  if (!after.endless) {
    const Extent size = after.recipe.size;
    return count_differences(before.grid.cropped({diagonal_in(size, before.margin()), size}), after.grid, isa);
  }
  const Point from = before.endless.value().position;
  const Point to = after.endless->position;
  const Area both = enclosing({from, before.grid.size()}, {to, after.grid.size()});
  return count_differences(reframed(before.grid, from, both), reframed(after.grid, to, both), isa);
}

}  // namespace

std::int64_t count_differences(BitGrid a, const BitGrid& b, Isa isa) {
  for (std::int64_t y = 0; y < a.height(); ++y)
    std::transform(a.row(y), a.row(y) + a.row_words(), b.row(y), a.row(y), std::bit_xor());
  return tally(a, isa).walls;
}

std::int64_t finish_and_count_changes(CaveState& state, const Context& context, StepExtras extras) {
  const Backend& backend = backend_of(context);
  const Pins* const pins = extras.pins;
  const bool is_watched = static_cast<bool>(extras.watch);
  const std::int64_t last = state.recipe.total_steps();
  const std::unique_ptr<Stepper> stepper = backend.stepper(state, std::move(extras));
  while (!state.finished() && state.step < last - 1) {
    context.poll({state.step, last, "step"});
    stepper->advance(last - 1);
  }
  // A watcher's grid is always up to date, and an endless pattern's must keep its room.
  if (!is_watched) stepper->sync();
  std::optional<CaveState> before = state.finished() ? std::nullopt : std::optional(state);
  advance_to_end(*stepper, state, context);
  stepper->sync();
  if (last == 0) return 0;

  // A cave that ended early is on a cycle, so the step before is also the last but one round that.
  if (!before) before = stepped_on(backend, state, std::max(state.period - 1, 1), pins);
  return changes_between(*before, state, context.isa);
}

}  // namespace doline
