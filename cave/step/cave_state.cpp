#include "cave/step/cave_state.hpp"

#include "cave/step/tiles.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

Extent held_size(const Recipe& recipe, std::int64_t step) {
  const std::int64_t margin = recipe.window ? reach_of(stages_between(recipe, step, recipe.total_steps() - step)) : 0;
  return {recipe.size.width + 2 * margin, recipe.size.height + 2 * margin};
}

void require_room_to_step(const Recipe& recipe, int held) {
  const int copies = (recipe.total_steps() == 0 ? 1 : 2) - held;
  const double bytes = copies * BitGrid::bytes_for(held_size(recipe, 0));
  require_memory(
      bytes, fmt::format("holding a cave of {} to step it", to_string(recipe.size)),
      fmt::format("use a smaller size, or at most {} steps from noise, which need not be held", max_pass_reach));
}

void CaveState::reframe(Area area) {
  Point& position = endless.value().position;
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
  if (excess > 0) grid = grid.cropped({{excess, excess}, size});
}

}  // namespace doline
