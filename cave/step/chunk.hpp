// Chunks of an endless world that is connected. A chunk is a window on the endless cave, with a door in each side that
// its neighbour has too, and with its floor connected inside.
#pragma once

#include <array>

#include "kernels/geometry.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

/// The chunk's top left in the endless cave. Throws InputError beyond ±2^62.
[[nodiscard]] Point chunk_corner(Point chunk, Extent size);

/// The doors in the left, right, top and bottom side, in the chunk's own cells.
[[nodiscard]] std::array<Area, 4> chunk_doors(Point chunk, Extent size, int width, Seed seed);

}  // namespace doline
