// Carrying out a sweep, with its checkpoints and outputs.
#pragma once

#include "run/sweep/sweep_job.hpp"
#include "run/sweep/sweep_outputs.hpp"

namespace doline {

namespace key {
inline constexpr Key like{"like"};
}  // namespace key

struct SweepRequest {
  SweepOptions options{};
  std::vector<std::string> outputs{};
  Shard shard{};
  RunOptions run{};
  Given given{};
  Observe observe{};
  std::string like{};  ///< The example for `find_like`, which then takes the place of `run_sweep`.
};

[[nodiscard]] Settings settings_of(SweepRequest& request);

/// A run with a folder also leaves its results there, as results.h5. A shard only keeps them for `merge_shards`: it
/// calls no hook, and has no digest.
[[nodiscard]] SweepOutcome run_sweep(SweepRequest request, const SweepHooks& hooks, const Context& context,
                                     const Communicator& communicator = {});

struct SweepEstimate {
  std::int64_t caves = 0;
  double seconds = 0;
  double bytes = 0;
};

/// Times a few caves of each size. It writes nothing.
[[nodiscard]] SweepEstimate estimate_sweep(const SweepRequest& request, const Context& context);

}  // namespace doline
