#include "cave/step/device_bands.hpp"

#include <algorithm>

#include "cave/step/tiles.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr int band_buffers = 2;

std::int64_t layers_on_device(const Accelerator& device, const Recipe& recipe, double usual_bytes) {
  const std::int64_t least_layers = margin_for(recipe.lattice(), 1) + 2 * halo_of(recipe);
  device.require_room(layer_bytes(recipe) * static_cast<double>(least_layers), band_buffers,
                      "a cave of " + to_string(recipe.size),
                      marked("make the cave narrower, or make it in parts with `window`"));
  return slab_layers(recipe, usual_bytes,
                     static_cast<double>(std::min(device.tuning.largest_buffer, device.tuning.memory / band_buffers)));
}

}  // namespace

DeviceBands::DeviceBands(Accelerator& device, const Recipe& recipe, double usual_bytes)
    : device_(device),
      recipe_(recipe),
      stages_(stages_between(recipe, 0, recipe.total_steps())),
      layers_(layers_on_device(device, recipe, usual_bytes)),
      steps_(device, recipe.window ? Edge::open : recipe.edge,
             static_cast<double>(recipe.size.cells()) * static_cast<double>(recipe.total_steps())) {}

DeviceBand DeviceBands::make(std::int64_t top) const {
  const std::int64_t rows_a_layer = with_layers(recipe_.size, 1).rows();
  const std::int64_t rows = rows_from(top);
  const Slab slab(recipe_, top / rows_a_layer, rows / rows_a_layer);
  const Noise noise{recipe_.seed, recipe_.fill};
  DeviceGrids grid(device_, slab.size);
  for (const auto& [area, from] : slab.noise) grid.draw({&noise, 1}, area, from);
  steps_.advance(grid, stages_);
  if (recipe_.window) return {grid.cropped(slab.kept), 0, top, rows};
  return {std::move(grid), slab.kept.corner.z * rows_a_layer + slab.kept.corner.y, top, rows};
}

}  // namespace doline
