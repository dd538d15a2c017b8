// Stepping a cave that stays on a device until its cells are asked for.
#pragma once

#include "cave/step/backend.hpp"
#include "cave/step/device_steps.hpp"

namespace doline {

class DeviceStepper : public Stepper {
 public:
  /// A state with an empty grid starts from its recipe's noise. The pins may be null. Throws Unsupported if the cave
  /// does not fit on the device.
  DeviceStepper(CaveState& state, const Pins* pins, Accelerator& device);

  void advance(std::int64_t limit) override;
  void sync() override;
  [[nodiscard]] Tally count() override;

 private:
  void make_room(std::int64_t steps);
  [[nodiscard]] std::int64_t usual_steps() const;
  [[nodiscard]] DeviceGrids after(const DeviceGrids& grid, std::int64_t steps) const;
  [[nodiscard]] bool repeats(const DeviceGrids& grid, std::int64_t period) const;
  void step_on(std::int64_t steps, std::int64_t left);
  [[nodiscard]] bool step_unless_repeating(std::int64_t steps);
  void step_until_settled(std::int64_t steps);
  void trim_window();

  CaveState& state_;
  Accelerator& device_;
  DeviceSteps steps_;
  DeviceGrids now_;              ///< It may have a wider margin than the state's grid.
  bool host_is_behind_ = false;  ///< The state's grid is that of an earlier step.
  std::int64_t safe_until_ = 0;  ///< The step up to which an endless pattern cannot reach the edge of its grid.
};

}  // namespace doline
