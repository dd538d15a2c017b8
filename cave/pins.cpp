#include "cave/pins.hpp"

#include <utility>

#include "kernels/parallel.hpp"
#include "kernels/refuse.hpp"

namespace doline {

void Pins::apply(BitGrid& grid) const {
  for (std::int64_t y = 0; y < grid.height() && !empty(); ++y) {
    for (std::int64_t i = 0; i < grid.row_words(); ++i) {
      grid.row(y)[i] = (grid.row(y)[i] | (wall.empty() ? 0 : wall.row(y)[i])) & ~(floor.empty() ? 0 : floor.row(y)[i]);
    }
  }
}

void Pins::add(Extent size, Area area, bool as_wall) {
  BitGrid& own = as_wall ? wall : floor;
  const BitGrid& other = as_wall ? floor : wall;
  if (!other.empty() && other.cropped(area) != BitGrid(area.size))
    refuse("some of its cells are pinned as {}", as_wall ? "floor" : "wall");
  if (own.empty()) own = BitGrid(size);
  own.paint(area, true);
}

void step_pinned(CaveState& state, const Pins& pins, const std::function<void(const BitGrid&)>& watch,
                 const Context& context) {
  const Recipe& recipe = state.recipe;
  const auto show = [&] {
    pins.apply(state.grid);
    const std::int64_t margin = (state.grid.width() - recipe.size.width) / 2;
    if (watch) watch(state.grid.cropped({{margin, margin}, recipe.size}));
  };
  const Tiling tiling{state.grid.size(), {2048, tile_height}};
  BitGrid before(tiling.whole);
  BitGrid older;
  for (show(); !state.finished(); ++state.step) {
    context.poll({state.step, recipe.total_steps(), "step"});
    if (recipe.settles() && state.step > 0) older = before;
    before.swap(state.grid);
    const Pass pass(stages_between(recipe, state.step, 1), context.isa);
    const Source source{before, {}, tiling.whole, recipe.window ? Edge::open : recipe.edge};
    parallel_each(tiling.count(), [&](std::int64_t i) { pass.run(source, tiling[i], state.grid, tiling[i].corner); });
    show();
    if (recipe.settles()) state.period = state.grid == before ? 1 : state.grid == older ? 2 : 0;
  }
  Stepper(state, context.isa).trim_margin();
}

}  // namespace doline
