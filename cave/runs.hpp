// The runs of cells in a row, as nodes of a forest that joins those that touch.
#pragma once

#include <cstdint>
#include <vector>

#include "cave/cave_kernels.hpp"

namespace doline {

struct Labelling {
  bool wall = false;      ///< Which cells are connected.
  bool diagonal = false;  ///< 8-connected, not 4.
  bool wrap = false;
};

struct RowRuns {
  std::vector<std::uint64_t> bits{};  ///< With room for a 0 after the last cell.
  std::uint32_t first = 0;            ///< Its first run's node.
  std::uint32_t runs = 0;
};

class RunFinder {
 public:
  RunFinder(std::int64_t width, Labelling labelling, Isa isa)
      : width_(width), labelling_(labelling), kernels_(&kernels_for<CaveKernels>(isa)) {}

  [[nodiscard]] std::int64_t width() const { return width_; }
  [[nodiscard]] bool wraps() const { return labelling_.wrap; }

  /// Finds a row's runs, and numbers them from `first`. Run i goes from column `edges[2 i]` up to `edges[2 i + 1]`.
  void read(const std::uint64_t* cells, std::uint32_t first, RowRuns& row, std::vector<std::uint32_t>& edges) const;

  /// Makes each run a tree of its own, except that on a torus the two ends of the row meet.
  void plant(const RowRuns& row, std::uint32_t* parents) const;
  void link(const RowRuns& above, const RowRuns& below, std::uint32_t* parents) const;
  [[nodiscard]] bool at_side(const RowRuns& row, bool right) const;

 private:
  std::int64_t width_;
  Labelling labelling_;
  const CaveKernels* kernels_;
};

}  // namespace doline
