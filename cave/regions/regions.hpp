// Connected parts of a cave, found on the packed bits by runs. Memory grows with the width alone.
#pragma once

#include <cstdint>
#include <vector>

#include "cave/measures.hpp"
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
  Strip(std::int64_t width, Labelling labelling, Isa isa);

  /// Adds rows below the last, on all threads.
  void add_band(const Band& band);

  /// After the cave's last row.
  [[nodiscard]] Components finish();

  /// After that, the number that touch no edge, unless it wraps.
  [[nodiscard]] std::int64_t enclosed() const { return enclosed_; }

 private:
  struct Part {
    std::int64_t size;
    std::uint8_t sides;  ///< As `Labels::sides` has them.
  };

  /// A row, and the open part of each of its runs.
  struct Rim {
    BitGrid cells;
    std::vector<std::uint32_t> parts;
  };

  [[nodiscard]] Strip block(const BitGrid& grid, std::int64_t first_row, std::int64_t rows,
                            SegmentLabels& labels) const;
  void append(Strip below);
  void join(const Rim& upper, const Rim& lower);
  void close_inner_parts();

  std::int64_t width_;
  Labelling labelling_;
  Isa isa_;
  Rim top_;
  Rim last_;
  std::vector<Part> open_;
  Components closed_;
  std::int64_t enclosed_ = 0;
};

}  // namespace doline
