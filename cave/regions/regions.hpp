// Connected parts of a cave, found on the packed bits by runs. Memory grows with the width alone.
#pragma once

#include <cstdint>
#include <vector>

#include "cave/regions/region_forest.hpp"
#include "cave/regions/segments.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

inline constexpr std::int64_t max_labelled_width = std::int64_t{1} << 28;

/// Throws InputError beyond that.
void require_labelled_width(std::int64_t width);

/// The components of consecutive rows, which are labelled block by block. Those that touch neither the first row nor
/// the last are counted and forgotten.
class Strip {
 public:
  /// Whether the components' sizes and radii are wanted, or only their number and whether one spans.
  enum class Wanted { count, sums };

  /// The size is that of the whole cave.
  Strip(Extent size, Labelling labelling, Wanted wanted, Isa isa);

  /// Adds rows below the last, on all threads.
  void add_band(const Band& band);

  /// After the cave's last row.
  [[nodiscard]] RegionSums finish();

  /// After that, the number that touch no edge, unless it wraps.
  [[nodiscard]] std::int64_t enclosed() const { return enclosed_; }

 private:
  /// A row, and the open piece of each of its runs.
  struct Rim {
    BitGrid cells;
    std::vector<PieceLink> runs;
  };

  [[nodiscard]] Strip block(const Band& band, std::int64_t first_row, std::int64_t rows, SegmentLabels& labels) const;
  void append(Strip below);
  void join(const Rim& upper, const Rim& lower, Turns to_lower);
  void close_inner_regions();

  Extent size_;
  Labelling labelling_;
  Wanted wanted_;
  Isa isa_;
  Rim top_;
  Rim last_;
  RegionForest open_;
  RegionSums closed_;
  std::int64_t enclosed_ = 0;
};

}  // namespace doline
