// The runs of cells in a row, as nodes of a forest that joins those that touch.
#pragma once

#include <cstdint>
#include <vector>

#include "cave/regions/region_kernels.hpp"

namespace doline {

struct Labelling {
  bool wall = false;      ///< Which cells are connected.
  bool diagonal = false;  ///< 8-connected, not 4.
  bool wrap = false;
};

struct RowRuns {
  std::vector<EdgeWord> words{};       ///< None if there is no such row.
  std::vector<std::uint32_t> edges{};  ///< Run i goes from column `edges[2 i]` up to `edges[2 i + 1]`.
  std::uint32_t first = 0;             ///< Its first run's node.
  std::uint32_t runs = 0;
};

class RunFinder {
 public:
  RunFinder(std::int64_t width, Labelling labelling, Isa isa)
      : width_(width), labelling_(labelling), kernels_(&kernels_for<RegionKernels>(isa)) {}

  [[nodiscard]] std::int64_t width() const { return width_; }
  [[nodiscard]] bool wraps() const { return labelling_.wrap; }

  /// Finds a row's runs, and numbers them from `first`.
  void read(const std::uint64_t* cells, std::uint32_t first, RowRuns& row) const;

  /// Puts a row's runs into the forest, joined to those that they touch in the row above, if there is one.
  void plant(const RowRuns& above, const RowRuns& row, std::uint32_t* parents) const;

  /// Joins two rows that are both in the forest.
  void link(const RowRuns& above, const RowRuns& below, std::uint32_t* parents) const;

  [[nodiscard]] bool at_side(const RowRuns& row, bool right) const;

 private:
  void link_corners(const RowRuns& above, const RowRuns& below, std::uint32_t* parents) const;

  std::int64_t width_;
  Labelling labelling_;
  const RegionKernels* kernels_;
};

}  // namespace doline
