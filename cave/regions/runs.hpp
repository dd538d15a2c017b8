// The runs of cells in a row, with labels in a forest that joins those that touch.
#pragma once

#include <cstdint>
#include <vector>

#include "cave/regions/region_kernels.hpp"
#include "kernels/geometry.hpp"

namespace doline {

struct Labelling {
  bool wall = false;      ///< Which cells are connected.
  bool diagonal = false;  ///< 8-connected, not 4; in three dimensions 26-connected, not 6.
  bool wrap = false;
  bool hex = false;  ///< Only `Labels` takes hexagons, and three dimensions.
};

/// For floor of that connectivity: 4 or 8 on squares, 6 on hexagons, and 6 or 26 in three dimensions. Wall has the
/// other.
[[nodiscard]] inline Labelling labelling_of(Extent size, bool wall, int connectivity, bool wrap) {
  const bool hex = connectivity == 6 && !size.is_3d();
  return {wall, !hex && (connectivity >= 8) != wall, wrap, hex};
}

struct RowRuns {
  std::vector<EdgeWord> words{};       ///< None if there is no such row.
  std::vector<std::uint32_t> edges{};  ///< Run i goes from column `edges[2 i]` up to `edges[2 i + 1]`.
  std::vector<std::uint32_t> labels{};
  std::uint32_t runs = 0;
};

/// A node's size is that of the runs that have it as their label. No node's parent comes after it.
struct RunForest {
  std::uint32_t nodes = 0;
  std::vector<std::uint32_t> parents{};
  std::vector<std::int64_t> sizes{};

  void make_room(std::size_t more);

  /// Makes each node's parent its root, and adds its size to the root's.
  void flatten();
};

class RunFinder {
 public:
  RunFinder(std::int64_t width, Labelling labelling, Isa isa)
      : width_(width), labelling_(labelling), kernels_(&kernels_for<RegionKernels>(isa)) {}

  [[nodiscard]] std::int64_t width() const { return width_; }
  [[nodiscard]] bool wraps() const { return labelling_.wrap; }

  /// Finds a row's runs, and puts them into the forest, joined to those that they touch in the row above, if there is
  /// one.
  void plant(const std::uint64_t* cells, const RowRuns& above, RowRuns& row, RunForest& forest,
             bool odd_row = false) const;

  /// Joins two rows that are both in the forest. The labels of the second may move nearer to their roots.
  void link(const RowRuns& above, RowRuns& below, std::uint32_t* parents, bool odd_row = false) const;

  [[nodiscard]] bool at_side(const RowRuns& row, bool right) const;

 private:
  [[nodiscard]] Overhang overhang_of(bool odd_row) const;
  void link_corners(const RowRuns& above, const RowRuns& below, Overhang overhang, std::uint32_t* parents) const;

  std::int64_t width_;
  Labelling labelling_;
  const RegionKernels* kernels_;
};

}  // namespace doline
