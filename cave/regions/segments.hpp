// The components of some rows of a square grid, found two rows at a time, as in BMRS.
//
//      upper row    # # . . # . . # #     A segment is a stretch of columns whose cells are connected within the pair.
//      lower row    . # # . # # # . .     There are about half as many as there are runs.
//      segments     a a a . b b b c c     With diagonal neighbours, b and c would be one.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "cave/regions/labels.hpp"
#include "cave/regions/segment_kernels.hpp"

namespace doline {

/// It keeps its memory from one call of `label` to the next. Unlike those of Labels, its components are in no order.
class SegmentLabels {
 public:
  SegmentLabels(Labelling labelling, Isa isa) : labelling_(labelling), isa_(isa) {}

  /// Of at most 2^28 columns, 2^24 rows and under 2^32 cells. No component crosses an edge, even on a torus.
  void label(const BitGrid& grid, std::int64_t first_row, std::int64_t rows);

  [[nodiscard]] std::uint32_t count() const { return count_; }

  /// Each component, with its rows counted from the first that was labelled. Unless they are `summed`, all have the
  /// size 1. On a torus none has any sides.
  [[nodiscard]] std::vector<Region> regions(bool summed) const;

  /// On a torus, calls `visit` with the components of each cell in the last column and each in the first that it
  /// touches.
  void for_each_contact_around(const std::function<void(std::uint32_t last, std::uint32_t first)>& visit) const;

  /// As for Labels.
  [[nodiscard]] std::vector<std::uint32_t> in_row(std::int64_t y) const;

 private:
  [[nodiscard]] const std::uint64_t* row(std::int64_t y) const {
    return (y % 2 == 0 ? table_.upper : table_.lower) + y / 2 * table_.stride;
  }
  [[nodiscard]] bool is_set(Point cell) const { return ((row(cell.y)[cell.x / 64] >> (cell.x % 64)) & 1) != 0; }
  [[nodiscard]] std::uint32_t segment_of(Point cell) const;
  [[nodiscard]] std::uint32_t component_of(Point cell) const { return parents_[segment_of(cell) + 1]; }
  void copy_rows(const BitGrid& grid, std::int64_t first_row);

  Labelling labelling_;
  Isa isa_;
  Extent size_;
  SegmentTable table_{};
  std::vector<std::uint64_t> words_;
  std::vector<std::uint32_t> before_;
  std::vector<std::uint32_t> parents_;  ///< After a spare entry. In the end they are the segments' components.
  std::uint32_t count_ = 0;
};

}  // namespace doline
