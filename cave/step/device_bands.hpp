// Making a cave of few steps on a device, a band of rows at a time, so that it may be larger than the device's memory.
#pragma once

#include "cave/step/device_steps.hpp"
#include "cave/step/slabs.hpp"

namespace doline {

/// Consecutive rows of a cave, among others that are only halo.
struct DeviceBand {
  DeviceGrids grid;
  std::int64_t first_row;  ///< In that grid.
  std::int64_t top;        ///< In the cave.
  std::int64_t rows;

  [[nodiscard]] Tally tally() const { return grid.tally(first_row, rows, top); }
  void read(BitGrid& target, std::int64_t target_row) const { grid.read(first_row, rows, target, target_row); }
};

class DeviceBands {
 public:
  /// The usual size of a band that the host must hold too, and of one that it need not.
  static constexpr double bytes_to_hand_over = 0x1p25;
  static constexpr double bytes_to_keep = 0x1p28;

  /// The recipe is one that `can_stream`, and must outlive this. Throws Unsupported if no band fits on the device.
  DeviceBands(Accelerator& device, const Recipe& recipe, double usual_bytes);

  /// Of each band but the last, through all its slices.
  [[nodiscard]] std::int64_t rows() const { return with_layers(recipe_.size, layers_).rows(); }
  [[nodiscard]] std::int64_t rows_from(std::int64_t top) const { return std::min(rows(), recipe_.size.rows() - top); }

  /// `top` is a multiple of `rows`.
  [[nodiscard]] DeviceBand make(std::int64_t top) const;

 private:
  Accelerator& device_;
  const Recipe& recipe_;
  std::vector<Stage> stages_;
  std::int64_t layers_;
  DeviceSteps steps_;
};

}  // namespace doline
