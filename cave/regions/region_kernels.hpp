// What the kernels for regions take: plain data only.
#pragma once

#include <cstdint>

#include "kernels/exec/dispatch.hpp"

namespace doline {

/// A word of a row's edges: the columns at which a run begins or ends.
struct EdgeWord {
  std::uint64_t edges;
  std::uint64_t before;  ///< The number in earlier words.
};

/// How far beyond its ends a run touches the cells of a row beside it: 0 or 1.
struct Overhang {
  std::uint32_t left = 0;
  std::uint32_t right = 0;
};

/// A row of runs under another. A run's label is a node of a forest, which also has the cells of all runs with that
/// label.
struct AdoptJob {
  const EdgeWord* above;
  const std::uint32_t* labels_above;  ///< One more can be read.
  const std::uint32_t* below;         ///< The columns of its edges.
  std::uint32_t* labels_below;
  std::uint32_t runs_below;
  Overhang overhang;
  std::uint32_t nodes;  ///< There is room for one more for each run.
  std::uint32_t* parents;
  std::int64_t* sizes;
};

/// Entries that `list_edges` may write beyond its count.
inline constexpr int edge_slack = 16;

struct RowCounts {
  std::int64_t runs;        ///< Of ones in the row.
  std::int64_t joint_runs;  ///< Of the columns in which either row has a one, or both do.
  std::int64_t differences;
};

struct RegionKernels {
  Isa isa;
  /// Of the runs of ones in `row ^ flip`. Writes `width / 64 + 2` words, and returns the number of edges.
  std::int64_t (*find_edges)(const std::uint64_t* row, std::int64_t width, std::uint64_t flip, EdgeWord* words);
  void (*list_edges)(const EdgeWord* words, std::int64_t count, std::uint32_t* columns);
  /// Gives each run below the label of one that it touches above, or a new one. Returns the number of nodes.
  std::uint32_t (*adopt_runs)(const AdoptJob& job);
  /// Joins each run below, which has its label already, to all that it touches above.
  void (*link_runs)(const AdoptJob& job);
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
