#include "cave/step/device_stepper.hpp"

#include <algorithm>

#include "kernels/base/interrupt.hpp"
#include "kernels/gpu/strips.hpp"

namespace doline {
namespace {

/// The most steps between two looks at the clock, and at whether the cave still changes. An endless pattern is given
/// room for more than this.
constexpr std::int64_t most_steps_at_once = 256;
constexpr std::int64_t most_endless_steps = 64;

/// The test for settling looks this many steps ahead.
constexpr std::int64_t longest_period = 2;

int grids_in(const Pins* pins) {
  return pins == nullptr ? 0 : (pins->wall.empty() ? 0 : 1) + (pins->floor.empty() ? 0 : 1);
}

/// The state's grid, the two that steps go between, and for settling the one that is looked ahead from.
int grids_to_step(const Recipe& recipe) { return recipe.settles() ? 4 : 3; }

/// It refuses a cave before anything is sent to the device.
DeviceSteps steps_for(const CaveState& state, const Pins* pins, Accelerator& device) {
  const Extent size = held_size(state.recipe, state.step);
  if (pins != nullptr) pins->require_size(size);
  require_room_on_device(device, size, grids_to_step(state.recipe) + grids_in(pins));
  const auto steps = static_cast<double>(state.recipe.total_steps() - state.step);
  return {device, state.edge(), static_cast<double>(size.cells()) * steps, pins};
}

}  // namespace

DeviceStepper::DeviceStepper(CaveState& state, const Pins* pins, Accelerator& device)
    : state_(state), device_(device), steps_(steps_for(state, pins, device)) {
  const Recipe& recipe = state.recipe;
  if (state.grid.empty()) {
    const auto [from, size] = starting_area(recipe);
    now_ = noise_on_device(device, size, from, {recipe.seed, recipe.fill});
  } else if (!state.finished() || grids_in(pins) > 0) {
    now_ = DeviceGrids(device, state.grid);
  }
  host_is_behind_ = state.grid.empty() || grids_in(pins) > 0;
  steps_.apply_pins(now_);
}

void DeviceStepper::trim_window() {
  if (!state_.recipe.window) return;
  const Extent size = held_size(state_.recipe, state_.step);
  const std::int64_t excess = (now_.size().width - size.width) / 2;
  if (excess > 0) now_ = now_.cropped({diagonal_in(size, excess), size});
}

void DeviceStepper::sync() {
  if (host_is_behind_) {
    trim_window();
    if (state_.grid.size() != now_.size()) state_.grid = BitGrid(now_.size());
    now_.read(0, now_.size().rows(), state_.grid, 0);
    host_is_behind_ = false;
  }
  state_.trim();
  if (state_.endless) now_ = {};  // It is in another frame now.
}

Tally DeviceStepper::count() {
  if (!host_is_behind_ || state_.endless) {
    sync();
    return tally(state_.grid, best_isa());
  }
  trim_window();
  return now_.tally(0, now_.size().rows(), 0);
}

void DeviceStepper::make_room(std::int64_t steps) {
  if (!now_.empty() && state_.step + steps + longest_period <= safe_until_) return;
  sync();
  state_.reframe(roomy_area(state_.grid, state_.endless.value()));
  require_room_on_device(device_, state_.grid.size(), grids_to_step(state_.recipe));
  now_ = DeviceGrids(device_, state_.grid);
  safe_until_ = state_.step + clearance(state_.grid);
}

/// A few launches' work, in an even number of whole passes.
std::int64_t DeviceStepper::usual_steps() const {
  constexpr std::int64_t unit = 2 * Strips::most_steps;
  const double instructions = 4 * DeviceGrids::bytes_for(state_.recipe.size);  // Of one step.
  const auto steps = static_cast<std::int64_t>(8 * static_cast<double>(device_.tuning.launch_work) / instructions);
  return std::clamp(steps / unit * unit, unit, state_.endless ? most_endless_steps : most_steps_at_once);
}

DeviceGrids DeviceStepper::after(const DeviceGrids& grid, std::int64_t steps) const {
  return steps_.after(grid, stages_between(state_.recipe, state_.step, steps));
}

bool DeviceStepper::repeats(const DeviceGrids& grid, std::int64_t period) const {
  return after(grid, period).same_as(grid);
}

void DeviceStepper::step_on(std::int64_t steps, std::int64_t left) {
  DeviceGrids next = after(now_, steps);
  // If these steps changed nothing, neither will their repeats within the stage.
  const std::int64_t rounds = stages_between(state_.recipe, state_.step, left).front().steps / steps;
  state_.step += rounds > 4 && next.same_as(now_) ? rounds * steps : steps;
  now_ = std::move(next);
}

/// Steps on, unless the cave would then repeat. So a state that is saved has not begun to, just as on the CPU, and
/// either can go on from the other's.
bool DeviceStepper::step_unless_repeating(std::int64_t steps) {
  DeviceGrids next = after(now_, steps);
  if (repeats(next, longest_period)) return false;
  now_ = std::move(next);
  state_.step += steps;
  return true;
}

void DeviceStepper::step_until_settled(std::int64_t steps) {
  if (step_unless_repeating(steps)) return;
  for (const std::int64_t stride : {Strips::most_steps, 1}) {
    while (step_unless_repeating(stride)) continue;
  }
  const Uninterrupted whole;
  if (!repeats(now_, longest_period)) {
    now_ = after(now_, 1);
    ++state_.step;
  }
  const int period = repeats(now_, 1) ? 1 : 2;
  const std::int64_t last = std::min(state_.step + period, state_.recipe.max_steps);
  if ((last - state_.step) % period != 0) now_ = after(now_, 1);
  state_.period = last == state_.step + period ? period : 0;
  state_.step = last;
}

void DeviceStepper::advance(std::int64_t limit) {
  const std::int64_t left = std::min(limit, state_.recipe.total_steps()) - state_.step;
  if (state_.finished() || left <= 0) return;
  const std::int64_t steps = std::min(left, usual_steps());
  if (state_.endless) make_room(steps);
  host_is_behind_ = true;
  state_.recipe.settles() ? step_until_settled(steps) : step_on(steps, left);
}

}  // namespace doline
