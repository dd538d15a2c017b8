// Connected parts of a cave, found on the packed bits by runs. Memory grows with the width alone.
#pragma once

#include <cstdint>
#include <vector>

#include "cave/measures.hpp"
#include "cave/regions/runs.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

inline constexpr std::int64_t max_labelled_width = std::int64_t{1} << 28;

/// Throws InputError beyond that.
void require_labelled_width(std::int64_t width);

/// The components of consecutive rows. From time to time the components that
/// touch neither the first row nor the last are counted and forgotten.
class Strip {
 public:
  Strip(std::int64_t width, Labelling labelling, Isa isa);

  /// Adds rows below the last. `add_band` shares them out over the threads.
  void add_row(const std::uint64_t* cells);
  void add_band(const Band& band);

  /// After the cave's last row.
  [[nodiscard]] Components finish();

  /// After that, the number that touch no edge, unless it wraps.
  [[nodiscard]] std::int64_t enclosed() const { return enclosed_; }

 private:
  explicit Strip(const RunFinder& finder) : finder_(finder) {}

  void append(Strip below);
  void compact();

  RunFinder finder_;
  RowRuns top_;
  RowRuns last_;
  RowRuns next_;
  RunForest forest_;
  std::array<std::vector<std::uint32_t>, 2> at_sides_;  ///< Nodes that touch the left column, and the right.
  Components closed_;
  std::int64_t enclosed_ = 0;
};

}  // namespace doline
