// The random fill. Cell (x, y) of a seed's endless plane has a uniform 32-bit number u, and is wall when u / 2^32 <
// fill.
//
// The plane is cut into blocks of 64x64. `random_bits(seed, Purpose::fill, {x >> 6, y >> 6})` is the state of a block's
// xoshiro256++. Each row of the block, from the top, takes 12 outputs, and bit x % 64 of output k is bit 20 + k of u.
// The low 20 bits of u are the top 20 of `draw(state[0], 64 * (y % 64) + x % 64)`.
//
// In three dimensions each slice z is such a plane, with the position {x >> 6, y >> 6, z}. A flat cave has slice 0.
//
// This definition is part of every cave ever made. It cannot change.
#pragma once

#include <span>

#include "kernels/bit_grid.hpp"
#include "kernels/isa.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

struct Noise {
  Seed seed = 0;
  double fill = 0;  ///< 0..1
};

/// The least u that is floor at that fill: 0..2^32.
[[nodiscard]] std::uint64_t least_floor(double fill);

/// Fills a flat area of the grid with the noise whose top left is `from` in the plane, on the calling thread. It is
/// fastest when `from` and the area's corner lie at multiples of 64.
void fill_area(BitGrid& grid, Area area, Point from, const Noise& noise, Isa isa);

/// The same for any area, on all threads.
void fill_in_parallel(BitGrid& grid, Area area, Point from, const Noise& noise, Isa isa);

/// The first rows of one block, in up to 8 noises side by side: 8 words a row.
void fill_side_by_side(std::span<const Noise> noises, Point block, std::int64_t rows, std::uint64_t* target, Isa isa);

/// A grid of the noise whose top left is `from`, made in parallel.
[[nodiscard]] BitGrid noise_grid(Extent size, Point from, const Noise& noise, Isa isa);

}  // namespace doline
