#include "cave/step/cave_state.hpp"

#include "cave/step/tiles.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

Extent held_size(const Recipe& recipe, std::int64_t step) {
  const std::int64_t reach = recipe.window ? reach_of(stages_between(recipe, step, recipe.total_steps() - step)) : 0;
  return recipe.size.grown(margin_for(recipe.lattice(), reach));
}

Area starting_area(const Recipe& recipe) {
  const Extent size = held_size(recipe, 0);
  return {recipe.window.value_or(Point()) - diagonal_in(size, (size.width - recipe.size.width) / 2), size};
}

bool may_have_long_cycle(const Recipe& recipe) {
  return recipe.settles() && std::min<std::int64_t>(recipe.max_period, recipe.max_steps) > 2 &&
         !as_threshold(recipe.stages[0].rule);
}

void require_room_to_step(const Recipe& recipe, int held) {
  const int for_cycles = may_have_long_cycle(recipe) ? 3 : 0;
  const int copies = (recipe.total_steps() == 0 ? 1 : suits_tiles(recipe.lattice()) ? 2 : 3) + for_cycles - held;
  const double bytes = copies * BitGrid::bytes_for(held_size(recipe, 0));
  require_memory(bytes, fmt::format("stepping a cave of {}", to_string(recipe.size)),
                 fmt::format("use a smaller size, or at most {} steps from noise, which doline can stream",
                             max_pass_reach / recipe.lattice().radius()));
}

void CaveState::reframe(Area area) {
  Point& position = endless.value().position;
  area = aligned_to(recipe.lattice(), area);
  if (area.corner == position && area.size == grid.size()) return;
  grid = reframed(grid, position, area);
  position = area.corner;
  recipe.size = area.size;
}

void CaveState::trim() {
  const Uninterrupted whole;
  if (endless) return reframe(fitting_area(grid, *endless));
  const Extent size = held_size(recipe, step);
  const std::int64_t excess = (grid.width() - size.width) / 2;
  if (excess > 0) grid = grid.cropped({diagonal_in(size, excess), size});
}

}  // namespace doline
