// The built-in player `perfect`.
#pragma once

#include "evolve/kind/mind.hpp"

namespace doline {

/// It has a solver for each ground that it plays on, and refuses one that is too large to solve.
[[nodiscard]] std::shared_ptr<const Mind> perfect_mind();

}  // namespace doline
