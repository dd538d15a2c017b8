#include "cave/step/cpu_backend.hpp"

#include <array>

#include "cave/step/bands.hpp"
#include "cave/step/one_step.hpp"
#include "cave/step/single_stepper.hpp"
#include "cave/step/slabs.hpp"
#include "cave/step/tile_stepper.hpp"

namespace doline {
namespace {

class CpuBackend : public Backend {
 public:
  explicit CpuBackend(Isa isa) : isa_(isa) {}

  [[nodiscard]] BitGrid fill(Extent size, Point from, const Noise& noise, const Context& context) const override {
    if (size.is_3d()) return noise_grid(size, from, noise, isa_);
    BitGrid grid(size);
    fill_and_step({.size = size, .stages = {{life, 0}}, .fill = noise.fill, .window = from, .seed = noise.seed}, grid,
                  isa_, context);
    return grid;
  }

  [[nodiscard]] BitGrid make(const Recipe& recipe, const Context& context) const override {
    check(recipe);
    if (can_stream(recipe)) {
      BitGrid grid(recipe.size);
      if (suits_tiles(recipe.lattice())) {
        fill_and_step(recipe, grid, isa_, context);
      } else {
        stream(recipe, context, [&](const Band& band) {
          grid.paste(band.grid, {{}, {grid.width(), band.rows}}, {0, band.top});
        });
      }
      return grid;
    }
    CaveState state = start(recipe, context);
    finish(state, context);
    return std::move(state.grid);
  }

  Tally stream(const Recipe& recipe, const Context& context, const TakeBand& take) const override {
    return (suits_tiles(recipe.lattice()) ? stream_bands : stream_slabs)(recipe, isa_, context, take);
  }

  [[nodiscard]] std::unique_ptr<Stepper> basic_stepper(CaveState& state, StepExtras extras) const override {
    const bool has_pins = extras.pins != nullptr && !extras.pins->empty();
    if (!extras.watch && suits_tiles(state.recipe.lattice()))
      return std::make_unique<TileStepper>(state, isa_, has_pins ? extras.pins : nullptr);
    return std::make_unique<SingleStepper>(state, std::move(extras), *this, std::bind_front(step_once, isa_));
  }

  [[nodiscard]] Tally count(const BitGrid& grid) const override { return tally(grid, isa_); }

  [[nodiscard]] Tally count(const Recipe& recipe, const Context& context) const override {
    return can_stream(recipe) ? stream(recipe, context, [](const Band&) {}) : count(make(recipe, context));
  }

 private:
  Isa isa_;
};

}  // namespace

const Backend& cpu_backend(Isa isa) {
  static const std::array all{CpuBackend(Isa::scalar), CpuBackend(Isa::sse2), CpuBackend(Isa::avx2),
                              CpuBackend(Isa::avx512), CpuBackend(Isa::neon)};
  return all.at(static_cast<std::size_t>(isa));
}

}  // namespace doline
