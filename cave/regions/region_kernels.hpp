// What the kernels for regions take: plain data only.
#pragma once

#include <cstdint>

#include "kernels/exec/dispatch.hpp"

namespace doline {

/// The runs of ones in a grid, numbered in reading order. Each row ends in a zero, so all rows make one string of bits,
/// and a neighbouring row is so many words back.
struct RunTable {
  const std::uint64_t* cells;   ///< A zero word comes before them.
  const std::uint32_t* before;  ///< For each word and one more, the runs that begin in earlier ones.
  std::uint32_t*
      parents;  ///< A forest of the runs, in which no parent comes after its child. A spare entry comes before it.
};

/// Some whole rows of such a table, in words, and the way back from each to a row that touches it.
struct RowPairs {
  std::int64_t first;
  std::int64_t end;
  std::int64_t back;
};

/// Which cells of two rows touch without sharing a side.
struct Corners {
  bool left;  ///< A cell, and that to the left of it in the other row.
  bool right;
  bool straight;  ///< The rows meet only along an edge, and these are the ways back to the two rows between them.
  std::int64_t between[2];
};

struct RowCounts {
  std::int64_t runs;        ///< Of ones in the row.
  std::int64_t joint_runs;  ///< Of the columns in which either row has a one, or both do.
  std::int64_t differences;
};

struct RegionKernels {
  Isa isa;
  /// Writes a table's `before`.
  void (*count_runs)(const std::uint64_t* cells, std::int64_t words, std::uint32_t* before);
  /// Joins the runs that overlap. No run of the later rows has been joined to anything yet.
  void (*adopt_runs)(RunTable table, RowPairs rows);
  /// The same for any runs. Unless `witness` is 0, the two rows so many words back are joined to these and to each
  /// other.
  void (*join_sides)(RunTable table, RowPairs rows, std::int64_t witness);
  void (*join_corners)(RunTable table, RowPairs rows, const Corners& corners);
  /// Replaces each run's parent by the number of its component, and returns how many there are.
  std::uint32_t (*number_components)(std::uint32_t* parents, std::uint32_t runs);
  /// After that, adds each component's cells to its entry.
  void (*add_sizes)(RunTable table, std::int64_t words, std::int64_t* sizes);
  RowCounts (*compare_rows)(const std::uint64_t* above, const std::uint64_t* row, std::int64_t words, bool either);
};

/// Joins two sets of a forest in which no node's parent comes after it, and returns their root.
[[gnu::always_inline]] inline std::uint32_t unite(std::uint32_t* parents, std::uint32_t a, std::uint32_t b) {
  // Nearly every node is within two steps of its root, so those are taken without asking.
  std::uint32_t first = parents[parents[a]];
  std::uint32_t second = parents[parents[b]];
  for (std::uint32_t up = 0; parents[first] != first; first = up) parents[first] = up = parents[parents[first]];
  for (std::uint32_t up = 0; parents[second] != second; second = up) parents[second] = up = parents[parents[second]];
  const std::uint32_t root = first < second ? first : second;
  parents[first] = parents[second] = root;
  return root;
}

}  // namespace doline
