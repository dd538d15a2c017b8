// Joining the shards of a sweep.
#pragma once

#include "run/sweep/sweep_outputs.hpp"

namespace doline {

/// Gives what the whole sweep would have. It only reads the folders, which may come in any order. Throws InputError,
/// naming each shard that is missing, repeated, unfinished or of another sweep.
[[nodiscard]] SweepOutcome merge_shards(const std::vector<std::string>& folders,
                                        const std::vector<std::string>& outputs, const SweepHooks& hooks,
                                        const Context& context);

}  // namespace doline
