#include "cave/step/backend.hpp"

#include "cave/step/cpu_backend.hpp"
#include "cave/step/cycle_stepper.hpp"
#include "cave/step/device_backend.hpp"
#include "cave/step/tiles.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline {

CaveState Backend::start(const Recipe& recipe, const Context& context) const {
  check(recipe);
  require_room_to_step(recipe);
  const auto [from, size] = starting_area(recipe);
  return {recipe, fill(size, from, {recipe.seed, recipe.fill}, context.only_cancelling())};
}

std::unique_ptr<Stepper> Backend::stepper(CaveState& state, StepExtras extras) const {
  if (!may_have_long_cycle(state.recipe) || state.finished()) return basic_stepper(state, std::move(extras));
  return std::make_unique<CycleStepper>(state, std::move(extras), *this);
}

CaveState stepped_on(const Backend& backend, CaveState state, std::int64_t steps, const Pins* pins) {
  state.recipe.stages = {state.recipe.stages.back()};
  state.recipe.stages[0].steps = state.step + steps;
  state.period = 0;
  const std::unique_ptr<Stepper> stepper = backend.basic_stepper(state, {pins});
  while (!state.finished()) {
    stop_if_interrupted();
    stepper->advance(INT64_MAX);
  }
  stepper->sync();
  return state;
}

void advance_to_end(Stepper& stepper, const CaveState& state, const Context& context) {
  while (!state.finished()) {
    context.poll({state.step, state.recipe.total_steps(), "step"});
    stepper.advance(INT64_MAX);
  }
}

void Backend::finish(CaveState& state, const Context& context, StepExtras extras) const {
  const std::unique_ptr<Stepper> steps = stepper(state, std::move(extras));
  advance_to_end(*steps, state, context);
  steps->sync();
}

const Backend& backend_of(const Context& context) {
  return context.device.is_cpu() ? cpu_backend(context.isa) : device_backend(context.device);
}

bool can_stream(const Recipe& recipe) { return !recipe.settles() && reach_of(recipe.stages) <= max_pass_reach; }

Area area_of_all_steps(CaveState state, const Context& context) {
  Area all = state.endless.value().box;
  std::int64_t last = state.recipe.total_steps();
  if (may_have_long_cycle(state.recipe)) {
    CaveState end = state;
    cpu_backend(context.isa).finish(end, context);
    last = end.step;
  }
  for (const auto stepper = cpu_backend(context.isa).basic_stepper(state, {});
       !state.finished() && state.step < last;) {
    context.poll({state.step, last, "step"});
    stepper->advance(state.step + 1);
    all = enclosing(all, fitting_area(state.grid, state.endless.value()));
  }
  return all;
}

}  // namespace doline
