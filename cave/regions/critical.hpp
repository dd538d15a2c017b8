// The fills at which a cave's floor begins to percolate.
#pragma once

#include "cave/regions/percolation.hpp"
#include "cave/step/noise_levels.hpp"

namespace doline {

/// Labels the floor at a level just above the answer, where rows can be taken in order and by runs. Only the few cells
/// between there and the answer are then sorted, and added one by one (Newman and Ziff, 2000).
class CriticalFinder {
 public:
  using Levels = std::array<std::uint32_t, passage_count>;

  CriticalFinder(Extent size, int connectivity, Isa isa)
      : levels_(size, isa), percolation_(size, connectivity), wider_(size) {}

  /// For each Passage, the highest noise such that the seed's cave has it when all less noise is wall. The stages are
  /// monotone. Earlier caves of the same stages tell only where to start looking.
  [[nodiscard]] Levels find(Seed seed, const std::vector<Stage>& stages);

 private:
  [[nodiscard]] bool percolates_from(std::uint64_t noise);
  void guess();
  void list_cells_from(std::uint64_t noise);
  [[nodiscard]] Levels find_levels();

  NoiseLevels levels_;
  Percolation percolation_;
  BitGrid wider_;
  std::vector<std::uint64_t> cells_;  ///< A level above the place of its cell.
  std::vector<std::uint64_t> scratch_;
  std::vector<Stage> stages_;
  std::int64_t seen_ = 0;
  std::int64_t usual_ = 0;      ///< A running mean of the caves' highest answers.
  std::int64_t deviation_ = 0;  ///< And of their distances from it.
};

}  // namespace doline
