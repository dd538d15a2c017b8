// Making a cave of few steps straight from its noise, a band of rows at a time, so that it need never be held whole.
#pragma once

#include <functional>

#include "cave/recipe.hpp"
#include "kernels/context.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {

/// Whether the recipe has a fixed number of steps that reach at most 64 cells.
[[nodiscard]] bool can_stream(const Recipe& recipe);

/// Throws InputError unless there is memory for two bands of the cave.
void require_room_to_stream(const Recipe& recipe);

/// Hands the cave to `take` from the top down, on the calling thread, while other threads make the next band.
/// The recipe must be one that `can_stream`.
Tally stream_cave(const Recipe& recipe, const Context& context, const std::function<void(const Band&)>& take);

/// The same cave, written over `grid`, which has its size. It polls the context.
void fill_and_step(const Recipe& recipe, BitGrid& grid, const Context& context);

}  // namespace doline
