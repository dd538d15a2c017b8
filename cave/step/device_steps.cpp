#include "cave/step/device_steps.hpp"

#include "cave/step/tiles.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/gpu/strips.hpp"

namespace doline {

DeviceSteps::DeviceSteps(Accelerator& device, Edge edge, double updates, const Pins* pins)
    : device_(device), edge_(edge) {
  if (pins != nullptr && !pins->wall.empty()) walls_ = DeviceGrids(device, pins->wall);
  if (pins != nullptr && !pins->floor.empty()) floor_ = DeviceGrids(device, pins->floor);
  in_strips_ = walls_.empty() && floor_.empty() && updates >= static_cast<double>(device.tuning.own_circuit_updates);
}

void DeviceSteps::apply_pins(DeviceGrids& grid) const {
  if (!walls_.empty()) grid.pin(walls_, true);
  if (!floor_.empty()) grid.pin(floor_, false);
}

DeviceGrids DeviceSteps::after(const DeviceGrids& start, const std::vector<Stage>& stages) const {
  DeviceGrids grid;
  run(&start, grid, stages);
  return grid;
}

void DeviceSteps::advance(DeviceGrids& grid, const std::vector<Stage>& stages) const { run(&grid, grid, stages); }

void DeviceSteps::run(const DeviceGrids* start, DeviceGrids& grid, const std::vector<Stage>& stages) const {
  // Each number of steps in a pass is a program of its own, and a pass of fewer is not worth one.
  constexpr std::int64_t least_pass = 3;
  for (const Stage& stage : stages) {
    std::int64_t left = stage.steps;
    for (; in_strips_ && stage.sparse < 0 && stage.rule.lattice.is_classic() && left >= least_pass; start = &grid) {
      const int steps = static_cast<int>(std::min<std::int64_t>(left, Strips::most_steps));
      grid = start->stepped_in_strips(strip_program(stage.rule, steps), steps, edge_);
      left -= steps;
    }
    if (left == 0) continue;
    for (const DeviceRules rule(device_, {&stage.rule, 1}); left > 0; --left, start = &grid) {
      grid = start->stepped_once(rule, 1, stage.sparse, edge_);
      apply_pins(grid);
    }
  }
}

void require_room_on_device(const Accelerator& device, Extent size, int grids) {
  device.require_room(
      DeviceGrids::bytes_for(size), grids, fmt::format("stepping a cave of {}", to_string(size)),
      phrase("use `device=cpu`, a smaller size, or at most {} steps from noise, which doline can stream",
             max_pass_reach));
}

}  // namespace doline
