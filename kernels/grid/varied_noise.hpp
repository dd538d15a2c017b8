// The noise of noise.hpp, under a fill that differs from cell to cell.
#pragma once

#include <functional>
#include <vector>

#include "kernels/grid/noise.hpp"

namespace doline {

/// Gives the fills of a row of the grid, whose slices all have the same: one for each cell, or only one for them all.
using RowFills = std::function<void(std::int64_t y, std::vector<double>& fills)>;

/// A grid of the noise whose top left is `from`, made in parallel.
[[nodiscard]] BitGrid varied_noise_grid(Extent size, Point from, Seed seed, const RowFills& fills_of);

}  // namespace doline
