// Filling the first population with random players that pass their kind's filters.
#pragma once

#include <vector>

#include "evolve/kind/filter.hpp"
#include "evolve/play/referee.hpp"
#include "kernels/exec/communicator.hpp"

namespace doline {

class Founding {
 public:
  /// The options are resolved. They and the referee must outlive this.
  Founding(const EvolutionOptions& options, const Referee& referee);

  /// Makes and judges the next batch of random players in parallel, and returns at most `wanted` that passed. What
  /// comes out in the end does not depend on the batches. Throws InputError once it is clear that nothing passes.
  [[nodiscard]] std::vector<Player> next_batch(FilterCounts& counts, std::int64_t wanted,
                                               const Communicator& communicator = {}) const;

 private:
  const EvolutionOptions& options_;
  std::unique_ptr<Filter> filter_;
};

}  // namespace doline
