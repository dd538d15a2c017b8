// Making a cave of few steps straight from its noise, a band of rows at a time, so that it need never be held whole.
#pragma once

#include <functional>

#include "cave/recipe.hpp"
#include "kernels/context.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {

/// Throws InputError unless there is memory for two bands of the cave.
void require_room_to_stream(const Recipe& recipe);

/// Hands the cave to `take` from the top down, on the calling thread, while other threads make the next band.
/// The recipe must be one that `can_stream`.
Tally stream_bands(const Recipe& recipe, Isa isa, const Context& context, const std::function<void(const Band&)>& take);

/// The same cave, written over `grid`, which has its size. It polls the context.
void fill_and_step(const Recipe& recipe, BitGrid& grid, Isa isa, const Context& context);

}  // namespace doline
