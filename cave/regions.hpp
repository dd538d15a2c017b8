// Connected parts of a cave, found on the packed bits by runs. Memory grows with the width alone.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cave/runs.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

inline constexpr std::int64_t max_labelled_width = std::int64_t{1} << 28;

struct Components {
  std::int64_t count = 0;
  std::int64_t largest = 0;
  std::uint64_t squares = 0;                 ///< The sum of the squared sizes; exact up to 2^32 cells.
  std::array<std::int64_t, 63> histogram{};  ///< Entry k counts the sizes from 2^k up to 2^(k+1).
  bool spans = false;                        ///< One touches both the left and the right column.

  void add(std::int64_t size);
  Components& operator+=(const Components& other);
  friend bool operator==(const Components&, const Components&) = default;
};

/// The components of consecutive rows. Each run of cells is a node of a forest. From time to time the components that
/// touch neither the first row nor the last are counted and forgotten.
class Strip {
 public:
  Strip(std::int64_t width, Labelling labelling, Isa isa);

  /// Adds rows below the last. `add_band` shares them out over the threads.
  void add_row(const std::uint64_t* cells);
  void add_band(const Band& band);

  /// After the cave's last row.
  [[nodiscard]] Components finish();

 private:
  explicit Strip(const RunFinder& finder) : finder_(finder) {}

  void reserve(std::size_t more);
  void append(Strip below);
  void compact();

  RunFinder finder_;
  RowRuns top_;
  RowRuns last_;
  RowRuns next_;
  std::vector<std::uint32_t> edges_;
  std::uint32_t nodes_ = 0;
  std::vector<std::uint32_t> parents_;
  std::vector<std::int64_t> sizes_;
  std::array<std::vector<std::uint32_t>, 2> at_sides_;  ///< Nodes that touch the left column, and the right.
  Components closed_;
};

}  // namespace doline
