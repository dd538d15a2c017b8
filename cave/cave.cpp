#include "cave/cave.hpp"

#include "cave/step/backend.hpp"

namespace doline {

BitGrid make_cave(const Recipe& recipe, const Context& context) { return backend_of(context).make(recipe, context); }

BitGrid step(BitGrid grid, const std::vector<Stage>& stages, Edge edge, const Context& context) {
  CaveState state{{.size = grid.size(), .stages = stages, .edge = edge}, std::move(grid)};
  check(state.recipe);
  require_room_to_step(state.recipe, 1);
  backend_of(context).finish(state, context);
  return std::move(state.grid);
}

std::string digest_of(const BitGrid& grid, Isa isa) {
  return grid_digest(grid.size(), backend_of({.isa = isa}).count(grid));
}

}  // namespace doline
