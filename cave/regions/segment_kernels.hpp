// What the kernels for segments take: plain data only. segments.hpp says what a segment is.
#pragma once

#include <cstdint>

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

/// The kernels may write so many entries beyond the last segment's.
inline constexpr int spare_segments = 8;

/// A component's size is summed in this many counters, so that its segments do not wait for each other.
inline constexpr int size_counters = 4;

struct SegmentKernels {
  Isa isa;
  /// Writes `starts` and `before`, and returns the number of segments.
  std::uint32_t (*find_segments)(const SegmentTable& table);
  /// Joins those that touch, in a forest as for RunTable in which none has been joined yet.
  void (*join_segments)(const SegmentTable& table, std::uint32_t* parents);
  /// Adds each segment's cells to one of its component's counters. `scratch` has an entry for each segment.
  void (*add_sizes)(const SegmentTable& table, const std::uint32_t* components, std::uint32_t* scratch,
                    std::uint32_t* counters);
};

}  // namespace doline
