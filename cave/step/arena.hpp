// Caves that are small and open enough to play a game in.
#pragma once

#include "kernels/bit_grid.hpp"
#include "kernels/values.hpp"

namespace doline {

/// A window on an endless cave of about a quarter rock, and at most half: an edge of wall would choke a small board.
[[nodiscard]] BitGrid draw_cave_arena(Extent size, Seed key);

}  // namespace doline
