#include "cave/step/device_backend.hpp"

#include <map>
#include <mutex>

#include "cave/step/device_bands.hpp"
#include "cave/step/device_stepper.hpp"
#include "cave/step/single_stepper.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

class DeviceBackend : public Backend {
 public:
  explicit DeviceBackend(Accelerator& device) : device_(device) {}

  [[nodiscard]] BitGrid fill(Extent size, Point from, const Noise& noise, const Context& context) const override {
    const Rule any{.lattice = Lattice(Neighborhood::moore, 1, size.is_3d() ? 3 : 2)};
    return gather({.size = size, .stages = {{any, 0}}, .fill = noise.fill, .window = from, .seed = noise.seed},
                  context);
  }

  [[nodiscard]] BitGrid make(const Recipe& recipe, const Context& context) const override {
    check(recipe);
    if (can_stream(recipe)) return gather(recipe, context);
    require_room_to_step(recipe, 1);
    const Interruptible scope(context);
    CaveState state = start_lazily(recipe, context);
    finish(state, context);
    return std::move(state.grid);
  }

  Tally stream(const Recipe& recipe, const Context& context, const TakeBand& take) const override {
    check(recipe);
    const Interruptible scope(context);
    const DeviceBands bands(device_, recipe, DeviceBands::bytes_to_hand_over);
    Tally sum;
    const auto fetch = [&](std::int64_t top, BitGrid& target) {
      if (top >= recipe.size.rows()) return;
      if (target.empty()) target = BitGrid({recipe.size.width, bands.rows()});
      const DeviceBand band = bands.make(top);
      sum += band.tally();
      band.read(target, 0);
    };
    BitGrid ready;
    BitGrid next;
    fetch(0, ready);
    for (std::int64_t top = 0; top < recipe.size.rows(); top += bands.rows()) {
      context.poll({top, recipe.size.rows(), "row"});
      side_by_side([&] { take({ready, top, bands.rows_from(top)}); }, [&] { fetch(top + bands.rows(), next); });
      ready.swap(next);
    }
    return sum;
  }

  [[nodiscard]] std::unique_ptr<Stepper> basic_stepper(CaveState& state, StepExtras extras) const override {
    if (!extras.watch) return std::make_unique<DeviceStepper>(state, extras.pins, device_);
    if (state.grid.empty()) state = start(state.recipe, {});
    require_room_on_device(device_, state.grid.size(), 2);
    const auto step = [this](const BitGrid& from, const Stage& stage, Edge edge, BitGrid& to) {
      DeviceSteps(device_, edge, 0).after(DeviceGrids(device_, from), {stage}).read(0, to.height(), to, 0);
    };
    return std::make_unique<SingleStepper>(state, std::move(extras), *this, step);
  }

  /// The cells are on the host, which counts them faster than it could send them.
  [[nodiscard]] Tally count(const BitGrid& grid) const override { return tally(grid, best_isa()); }

  [[nodiscard]] Tally count(const Recipe& recipe, const Context& context) const override {
    check(recipe);
    const Interruptible scope(context);
    if (!can_stream(recipe)) {
      CaveState state = start_lazily(recipe, context);
      const std::unique_ptr<Stepper> steps = stepper(state, {});
      advance_to_end(*steps, state, context);
      return steps->count();
    }
    Tally sum;
    for_each_band(recipe, context, [&](const DeviceBand& band) { sum += band.tally(); });
    return sum;
  }

  [[nodiscard]] CaveState start_lazily(const Recipe& recipe, const Context& /*context*/) const override {
    check(recipe);
    return {recipe, {}};
  }

 private:
  void for_each_band(const Recipe& recipe, const Context& context,
                     const std::function<void(const DeviceBand&)>& use) const {
    const DeviceBands bands(device_, recipe, DeviceBands::bytes_to_keep);
    for (std::int64_t top = 0; top < recipe.size.rows(); top += bands.rows()) {
      context.poll({top, recipe.size.rows(), "row"});
      use(bands.make(top));
    }
  }

  /// The whole cave of a recipe that can be streamed.
  [[nodiscard]] BitGrid gather(const Recipe& recipe, const Context& context) const {
    const Interruptible scope(context);
    BitGrid grid(recipe.size);
    for_each_band(recipe, context, [&](const DeviceBand& band) { band.read(grid, band.top); });
    return grid;
  }

  Accelerator& device_;
};

}  // namespace

const Backend& device_backend(Device device) {
  static std::map<const Accelerator*, DeviceBackend> all;
  static std::mutex mutex;
  Accelerator& accelerator = accelerator_of(device);
  const std::scoped_lock lock(mutex);
  return all.try_emplace(&accelerator, accelerator).first->second;
}

}  // namespace doline
