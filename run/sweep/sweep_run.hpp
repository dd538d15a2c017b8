// Carrying out a sweep, with its checkpoints and outputs.
#pragma once

#include "run/base/journal.hpp"
#include "run/base/runner.hpp"
#include "run/sweep/shard.hpp"
#include "run/sweep/sweep_outputs.hpp"

namespace doline {

/// A sweep's checkpoint holds only how far it is. The results so far are in its journal.
inline constexpr Format sweep_checkpoint_format{"doline.sweep-checkpoint", 1};
inline constexpr Format sweep_segment_format{"doline.sweep-segment", 1};

struct SweepRequest {
  SweepOptions options{};
  std::vector<std::string> outputs{};
  Shard shard{};
  RunOptions run{};
  Given given{};
};

[[nodiscard]] Settings settings_of(SweepRequest& request);

/// A run with a folder also leaves its results there, as results.h5. A shard only keeps them for `merge_shards`: it
/// calls no hook, and has no digest.
[[nodiscard]] SweepOutcome run_sweep(SweepRequest request, const SweepHooks& hooks, const Context& context,
                                     const Team& team = {});

struct SweepEstimate {
  std::int64_t caves = 0;
  double seconds = 0;
  double bytes = 0;
};

/// Times a few caves of each size. It writes nothing.
[[nodiscard]] SweepEstimate estimate_sweep(const SweepRequest& request, const Context& context);

/// Of the sweep whose settings a checkpoint or a segment holds.
[[nodiscard]] JournalLayout sweep_layout(const Record& facts);

}  // namespace doline
