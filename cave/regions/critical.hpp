// The levels at which a cave's floor begins to percolate.
#pragma once

#include "cave/regions/percolation.hpp"
#include "cave/step/levels.hpp"

namespace doline {

/// Labels the floor at a level just above the answer, where rows can be taken in order and by runs. Only the few cells
/// between there and the answer are then sorted, and added one by one (Newman and Ziff, 2000).
class CriticalFinder {
 public:
  CriticalFinder(Extent size, int connectivity) : percolation_(size, connectivity), wider_(size) {}

  /// For each Passage, the highest level such that the cells of that level or more have it. The caves before it, since
  /// `forget`, tell only where to start looking.
  [[nodiscard]] std::array<std::uint32_t, passage_count> find(const LevelField& field);

  /// Call this before caves of another kind.
  void forget() { seen_ = 0; }

 private:
  [[nodiscard]] bool percolates_from(std::uint64_t least, const LevelField& field);
  void guess(const LevelField& field);
  void list_cells_from(std::uint64_t least, const LevelField& field);

  Percolation percolation_;
  BitGrid wider_;
  std::vector<std::uint64_t> cells_;  ///< A level above the place of its cell.
  std::int64_t seen_ = 0;
  std::int64_t usual_ = 0;      ///< A running mean of the caves' highest answers.
  std::int64_t deviation_ = 0;  ///< And of their distances from it.
};

}  // namespace doline
