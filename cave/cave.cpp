#include "cave/cave.hpp"

#include "cave/step/bands.hpp"
#include "cave/step/stepper.hpp"

namespace doline {

BitGrid make_cave(const Recipe& recipe, const Context& context) {
  check(recipe);
  if (can_stream(recipe)) {
    BitGrid grid(recipe.size);
    fill_and_step(recipe, grid, context);
    return grid;
  }
  CaveState state = start_cave(recipe, context);
  Stepper(state, context.isa).finish(context);
  return std::move(state.grid);
}

BitGrid step(BitGrid grid, const std::vector<Stage>& stages, Edge edge, const Context& context) {
  CaveState state{{.size = grid.size(), .stages = stages, .edge = edge}, std::move(grid)};
  check(state.recipe);
  require_room_to_step(state.recipe, 1);
  Stepper(state, context.isa).finish(context);
  return std::move(state.grid);
}

std::string digest_of(const BitGrid& grid, Isa isa) { return grid_digest(grid.size(), tally(grid, isa)); }

}  // namespace doline
