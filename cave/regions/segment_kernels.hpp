// What the kernels for segments take: plain data only. segments.hpp says what a segment is.
#pragma once

#include <cstdint>

#include "cave/regions/region.hpp"
#include "kernels/exec/dispatch.hpp"

namespace doline {

/// A grid as pairs of rows. Each row ends in a zero, so all pairs make one string of bits. Each array has an entry
/// for each word. A zero word comes before `upper`, and before `lower`.
struct SegmentTable {
  const std::uint64_t* upper;
  const std::uint64_t* lower;
  std::uint64_t* starts;  ///< The first column of each segment.
  std::uint32_t* before;  ///< The segments that begin in earlier words.
  std::int64_t words;
  std::int64_t stride;  ///< The words of a row.
  bool diagonal;
};

struct SegmentKernels {
  Isa isa;
  /// Writes `starts` and `before`, and returns the number of segments.
  std::uint32_t (*find_segments)(const SegmentTable& table);
  /// Joins those that touch, in a forest as for RunTable in which none has been joined yet.
  void (*join_segments)(const SegmentTable& table, std::uint32_t* parents);
  /// Sums the cells of each component into its region, which starts empty. Rows count from the table's first.
  void (*sum_regions)(const SegmentTable& table, const std::uint32_t* components, Region* regions, std::uint32_t count);
};

}  // namespace doline
