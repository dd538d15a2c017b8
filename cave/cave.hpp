// Caves as whole grids. These throw InputError if the recipe is wrong or the grid does not fit in memory, and
// Interrupted soon after the context cancels them.
#pragma once

#include "cave/recipe.hpp"
#include "kernels/bit_grid.hpp"
#include "kernels/context.hpp"

namespace doline {

/// The cave that the recipe makes from its noise.
[[nodiscard]] BitGrid make_cave(const Recipe& recipe, const Context& context = {});

/// The grid after those stages.
[[nodiscard]] BitGrid step(BitGrid grid, const std::vector<Stage>& stages, Edge edge, const Context& context = {});

/// As `doline cave` reports it.
[[nodiscard]] std::string digest_of(const BitGrid& grid, Isa isa = best_isa());

}  // namespace doline
