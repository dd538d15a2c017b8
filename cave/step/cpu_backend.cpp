#include "cave/step/cpu_backend.hpp"

#include <array>

#include "cave/step/bands.hpp"
#include "cave/step/single_stepper.hpp"
#include "cave/step/tile_stepper.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

void step_once(Isa isa, const BitGrid& from, const Stage& stage, Edge edge, BitGrid& to) {
  const Pass pass({stage}, isa);
  const Tiling tiling{from.size(), {2048, tile_height}};
  const Source source{from, {}, tiling.whole, edge};
  parallel_each(tiling.count(), [&](std::int64_t i) { pass.run(source, tiling[i], to, tiling[i].corner); });
}

class CpuBackend : public Backend {
 public:
  explicit CpuBackend(Isa isa) : isa_(isa) {}

  [[nodiscard]] BitGrid fill(Extent size, Point from, const Noise& noise, const Context& context) const override {
    BitGrid grid(size);
    fill_and_step({.size = size, .stages = {{life, 0}}, .fill = noise.fill, .window = from, .seed = noise.seed}, grid,
                  isa_, context);
    return grid;
  }

  [[nodiscard]] BitGrid make(const Recipe& recipe, const Context& context) const override {
    check(recipe);
    if (can_stream(recipe)) {
      BitGrid grid(recipe.size);
      fill_and_step(recipe, grid, isa_, context);
      return grid;
    }
    CaveState state = start(recipe, context);
    finish(state, context);
    return std::move(state.grid);
  }

  Tally stream(const Recipe& recipe, const Context& context, const TakeBand& take) const override {
    return stream_bands(recipe, isa_, context, take);
  }

  [[nodiscard]] std::unique_ptr<Stepper> stepper(CaveState& state, StepExtras extras) const override {
    const bool has_pins = extras.pins != nullptr && !extras.pins->empty();
    if (!has_pins && !extras.watch) return std::make_unique<TileStepper>(state, isa_);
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
