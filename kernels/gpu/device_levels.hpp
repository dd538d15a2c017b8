// Caves at every fill at once, on a device. cave/step/levels.hpp says what a level is.
#pragma once

#include "kernels/gpu/device_grids.hpp"

namespace doline {

/// Monotone rules, on a device.
struct DeviceLevelRules {
  DeviceLevelRules(Accelerator& device, std::span<const Rule> rules);

  DeviceBuffer codes;
  std::int64_t count;
};

/// A stack of fields of one size, each of under 2^32 cells.
class DeviceLevels {
 public:
  using Level = std::uint16_t;
  static constexpr std::int64_t most_fills = UINT16_MAX;

  DeviceLevels() = default;

  /// The noise of each seed, on a scale of rising fills.
  DeviceLevels(Accelerator& device, Extent size, std::span<const Seed> seeds, std::span<const double> fills);

  [[nodiscard]] bool empty() const { return levels_.empty(); }

  /// These two are as those of DeviceGrids.
  [[nodiscard]] DeviceLevels stepped_once(const DeviceLevelRules& rules, std::int64_t count, Edge edge) const;
  [[nodiscard]] bool same_as(const DeviceLevels& other) const { return same_bytes(levels_, other.levels_); }

  /// Of each field in turn, at each fill.
  [[nodiscard]] std::vector<std::int64_t> walls() const;

  /// Of each field in turn, in reading order.
  [[nodiscard]] std::vector<Level> read() const { return levels_.items<Level>(); }

 private:
  DeviceLevels(Accelerator& device, Extent size, std::int64_t count, std::int64_t fills);

  Extent size_;
  std::int64_t count_ = 0;
  std::int64_t fills_ = 0;
  DeviceBuffer levels_;
};

}  // namespace doline
