#include "cave/step/device_bands.hpp"

#include <algorithm>

#include "cave/step/tiles.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr int band_buffers = 2;

std::int64_t device_band_rows(const Accelerator& device, const Recipe& recipe, std::int64_t reach, double usual_bytes) {
  // A window's margin is rounded up to whole blocks of noise on the left.
  const double row_bytes = DeviceGrids::bytes_for({recipe.size.width + (recipe.window ? 2 * reach + 63 : 0), 1});
  device.require_room(row_bytes * static_cast<double>(1 + 2 * reach), band_buffers,
                      "a cave of " + to_string(recipe.size), marked("make it narrower, or in parts with `window`"));
  const auto most_bytes =
      static_cast<double>(std::min(device.tuning.largest_buffer, device.tuning.memory / band_buffers));
  const auto fitting = static_cast<std::int64_t>(most_bytes / row_bytes) - 2 * reach;
  // So that most of a band is not halo, and no block of noise is mostly skipped.
  const std::int64_t wanted =
      std::max({static_cast<std::int64_t>(usual_bytes / row_bytes), 4 * reach, std::int64_t{64}});
  const std::int64_t height = recipe.size.height;
  return divide_up(height, divide_up(height, std::min(fitting, wanted)));
}

}  // namespace

DeviceBands::DeviceBands(Accelerator& device, const Recipe& recipe, double usual_bytes)
    : device_(device),
      recipe_(recipe),
      stages_(stages_between(recipe, 0, recipe.total_steps())),
      reach_(reach_of(stages_)),
      rows_(device_band_rows(device, recipe, reach_, usual_bytes)),
      steps_(device, recipe.window ? Edge::open : recipe.edge,
             static_cast<double>(recipe.size.cells()) * static_cast<double>(recipe.total_steps())) {}

/// Where a band is cut from its cave, each step spoils one more row of its halo, whatever is taken to lie beyond.
DeviceBand DeviceBands::make(std::int64_t top) const {
  const auto [width, height] = recipe_.size;
  const std::int64_t rows = rows_from(top);
  const Noise noise{recipe_.seed, recipe_.fill};
  if (recipe_.window) {
    const Point corner = *recipe_.window + Point{0, top};
    const std::int64_t left = reach_ + ((corner.x - reach_) & 63);
    DeviceGrids grid =
        noise_on_device(device_, {left + width + reach_, rows + 2 * reach_}, corner - Point{left, reach_}, noise);
    steps_.advance(grid, stages_);
    return {grid.cropped({{left, reach_}, {width, rows}}), 0, top, rows};
  }
  const bool cut_torus = recipe_.edge == Edge::wrap && rows < height;
  const std::int64_t above = cut_torus ? reach_ : std::min(reach_, top);
  const std::int64_t below = cut_torus ? reach_ : std::min(reach_, height - top - rows);
  DeviceGrids grid(device_, {width, above + rows + below});
  for_each_wrapped_run(top - above, grid.size().height, height,
                       [&](std::int64_t row, std::int64_t y, std::int64_t count) {
                         grid.draw({&noise, 1}, {0, y}, row, count);
                       });
  steps_.advance(grid, stages_);
  return {std::move(grid), above, top, rows};
}

}  // namespace doline
