// The measures of a cave at every fill, by adding its cells to a union-find in order of level (Newman and Ziff, 2000).
#pragma once

#include <functional>

#include "cave/measures.hpp"
#include "cave/regions/percolation.hpp"
#include "cave/regions/region_forest.hpp"
#include "cave/step/levels.hpp"

namespace doline {

class LevelMeasurer {
 public:
  /// Of at most 2^28 cells.
  LevelMeasurer(Extent size, bool wrap, int connectivity);

  /// The memory that it takes.
  [[nodiscard]] static double bytes_for(Extent size) {
    return 32.0 * static_cast<double>(size.width + 2) * static_cast<double>(size.height + 2);
  }

  /// Calls `take` for each fill of the field's scale, from the last to the first.
  void measure(const LevelField& field,
               const std::function<void(std::size_t fill, std::int64_t walls, const Measures&)>& take);

 private:
  void sort_cells(const LevelField& field);
  [[nodiscard]] std::size_t fills_that_span(const LevelField& field);

  Extent size_;
  bool wrap_;
  int connectivity_;
  Percolation percolation_;
  std::vector<std::uint32_t> cells_;   ///< In order of level, as places in `entries_`.
  std::vector<std::uint32_t> starts_;  ///< Of each level among them, and then their number.
  std::vector<std::uint8_t> earlier_;  ///< By place: the neighbours that come before it in `cells_`.
  std::vector<int> entries_;
  RegionForest forest_;
};

}  // namespace doline
