// The players that need no file.
#pragma once

#include "evolve/kind/policy.hpp"
#include "evolve/player.hpp"

namespace doline {

/// `random`, `greedy` or `perfect`; else null.
[[nodiscard]] std::shared_ptr<const Policy> built_in_policy(std::string_view name);

/// `greedy` as the runs of scheme 1 meet it: it weighs windows alone, even where the first line wins.
[[nodiscard]] Player plain_greedy();

}  // namespace doline
