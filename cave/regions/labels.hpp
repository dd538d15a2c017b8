// Every component of a grid that is held whole, as runs of cells.
#pragma once

#include <cstdint>
#include <vector>

#include "cave/regions/regions.hpp"
#include "cave/shape.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline {

/// Runs are numbered in 32 bits.
inline constexpr std::int64_t max_labelled_cells = std::int64_t{1} << 31;

/// Components are numbered in reading order of their first cells.
class Labels {
 public:
  /// Throws InputError if the grid is too large.
  Labels(const BitGrid& grid, Labelling labelling, Isa isa);

  [[nodiscard]] const std::vector<std::int64_t>& sizes() const { return sizes_; }

  /// The first of the largest. There must be one.
  [[nodiscard]] std::uint32_t largest() const;

  /// Calls `visit(run, component)` for each run of row y, which counts through all slices, from the left.
  template <class Visit>
  void for_each_run(std::int64_t y, Visit visit) const {
    if (y % 64 == 63) stop_if_interrupted();
    const auto row = static_cast<std::size_t>(y);
    for (std::size_t run = row_starts_[row]; run < row_starts_[row + 1]; ++run) {
      visit(Area{{edges_[2 * run], y}, {edges_[2 * run + 1] - edges_[2 * run], 1}}, components_[run]);
    }
  }

  template <class Visit>
  void for_each_run(Visit visit) const {
    for (std::int64_t y = 0; y + 1 < std::ssize(row_starts_); ++y) for_each_run(y, visit);
  }

 private:
  void keep(const RowRuns& row);
  void plant_flat(const BitGrid& grid, const RunFinder& finder, RunForest& forest);
  void plant_slices(const BitGrid& grid, const RunFinder& finder, bool diagonal, RunForest& forest);

  std::vector<std::uint32_t> row_starts_{0};
  std::vector<std::uint32_t> edges_;
  std::vector<std::uint32_t> components_;
  std::vector<std::int64_t> sizes_;
};

/// Of the walls, or of the floor.
[[nodiscard]] inline Labels label(const BitGrid& grid, bool wall, const Terrain& terrain) {
  return {grid, labelling_of(grid.size(), wall, terrain.connectivity, terrain.wrap), terrain.isa};
}

}  // namespace doline
