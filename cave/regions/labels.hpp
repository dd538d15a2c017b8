// Every component of a grid that is held whole, as runs of cells.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cave/regions/region_kernels.hpp"
#include "cave/shape.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline {

/// Runs are numbered in 32 bits.
inline constexpr std::int64_t max_labelled_cells = std::int64_t{1} << 31;

struct Labelling {
  bool wall = false;      ///< Which cells are connected.
  bool diagonal = false;  ///< 8-connected, not 4; in three dimensions 26-connected, not 6.
  bool wrap = false;
  bool hex = false;
};

/// For floor of that connectivity: 4 or 8 on squares, 6 on hexagons, and 6 or 26 in three dimensions. Wall has the
/// other.
[[nodiscard]] inline Labelling labelling_of(Extent size, bool wall, int connectivity, bool wrap) {
  const bool hex = connectivity == 6 && !size.is_3d();
  return {wall, !hex && (connectivity >= 8) != wall, wrap, hex};
}

/// Copies a row with a 1 for each cell of the kind that is labelled. The copy has `width / 64 + 1` words, and ends in a
/// 0.
inline void copy_labelled_row(const BitGrid& grid, std::int64_t y, bool wall, std::uint64_t* to) {
  const std::uint64_t flip = wall ? 0 : ~std::uint64_t{0};
  const std::uint64_t last_cells = (std::uint64_t{1} << (grid.width() % 64)) - 1;
  const std::uint64_t* const last = grid.row(y) + grid.width() / 64;
  to = std::transform(grid.row(y), last, to, [flip](std::uint64_t word) { return word ^ flip; });
  *to = last_cells == 0 ? 0 : (*last ^ flip) & last_cells;
}

/// Components are numbered in reading order of their first cells.
class Labels {
 public:
  /// Throws InputError if the grid is too large.
  Labels(const BitGrid& grid, Labelling labelling, Isa isa);

  [[nodiscard]] const std::vector<std::int64_t>& sizes() const { return sizes_; }

  /// The cell must be of the kind that is labelled.
  [[nodiscard]] std::uint32_t component_of(Point cell) const;

  /// The first of the largest. There must be one.
  [[nodiscard]] std::uint32_t largest() const;

  /// For each component, 1 if it has a cell in the first column, plus 2 if it has one in the last.
  [[nodiscard]] std::vector<std::uint8_t> sides() const;

  /// The component of each run of row y, which counts through all slices, from the left.
  [[nodiscard]] std::span<const std::uint32_t> in_row(std::int64_t y) const {
    return {table_.parents + table_.before[y * words_], table_.parents + table_.before[(y + 1) * words_]};
  }

  /// Calls `visit(run, component)` for each of those.
  template <class Visit>
  void for_each_run(std::int64_t y, Visit visit) const {
    if (y % 64 == 63) stop_if_interrupted();
    auto component = in_row(y).begin();
    std::int64_t start = -1;
    for (std::int64_t word = 0; word < words_; ++word) {
      const std::uint64_t* const cells = table_.cells + y * words_ + word;
      for (std::uint64_t edges = cells[0] ^ (cells[0] << 1 | cells[-1] >> 63); edges != 0; edges &= edges - 1) {
        const std::int64_t x = 64 * word + std::countr_zero(edges);
        if (start >= 0) visit(Area{{start, y}, {x - start, 1}}, *component++);
        start = start >= 0 ? -1 : x;
      }
    }
  }

  template <class Visit>
  void for_each_run(Visit visit) const {
    for (std::int64_t y = 0; y < size_.rows(); ++y) for_each_run(y, visit);
  }

 private:
  Extent size_;
  std::int64_t words_;                       ///< Of a row, with the zero at its end.
  std::unique_ptr<std::uint64_t[]> cells_;   // NOLINT(*-avoid-c-arrays): unlike a vector, these are not cleared first.
  std::unique_ptr<std::uint32_t[]> before_;  // NOLINT(*-avoid-c-arrays)
  std::unique_ptr<std::uint32_t[]> components_;  // NOLINT(*-avoid-c-arrays)
  RunTable table_{};
  std::vector<std::int64_t> sizes_;
};

/// Of the walls, or of the floor.
[[nodiscard]] inline Labels label(const BitGrid& grid, bool wall, const Terrain& terrain) {
  return {grid, labelling_of(grid.size(), wall, terrain.connectivity, terrain.wrap), terrain.isa};
}

}  // namespace doline
