// Taking one grid on a device through some stages, by the kernel that suits each.
#pragma once

#include "cave/pins.hpp"
#include "cave/recipe.hpp"
#include "kernels/gpu/device_grids.hpp"

namespace doline {

class DeviceSteps {
 public:
  /// `updates` is the cell updates of the whole job, which tell whether to compile its rules. The pins may be null.
  DeviceSteps(Accelerator& device, Edge edge, double updates, const Pins* pins = nullptr);

  /// The stages have at least one step. On the way it needs room for two more grids.
  [[nodiscard]] DeviceGrids after(const DeviceGrids& start, const std::vector<Stage>& stages) const;

  /// The same, for any stages. It needs room for only one more.
  void advance(DeviceGrids& grid, const std::vector<Stage>& stages) const;

  void apply_pins(DeviceGrids& grid) const;

 private:
  /// Goes from `start` to `grid`, which may be the same.
  void run(const DeviceGrids* start, DeviceGrids& grid, const std::vector<Stage>& stages) const;

  Accelerator& device_;
  Edge edge_;
  DeviceGrids walls_;
  DeviceGrids floor_;
  bool in_strips_;
};

/// Throws Unsupported unless the device can hold that many grids.
void require_room_on_device(const Accelerator& device, Extent size, int grids);

}  // namespace doline
