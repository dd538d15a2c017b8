// Nets: players that value boards by learnt weights.
#pragma once

#include "evolve/kind/kind.hpp"

namespace doline {

[[nodiscard]] const PlayerKind& net_kind();

}  // namespace doline
