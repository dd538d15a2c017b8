// The built-in player `perfect`.
#pragma once

#include "evolve/kind/policy.hpp"

namespace doline {

/// It has a solver for each geometry that it plays on, and refuses one that is too large to solve.
[[nodiscard]] std::shared_ptr<const Policy> perfect_policy();

}  // namespace doline
