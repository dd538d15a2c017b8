// The players that need no file.
#pragma once

#include "evolve/kind/mind.hpp"

namespace doline {

/// `random`, `greedy` or `perfect`; else null.
[[nodiscard]] std::shared_ptr<const Mind> built_in_mind(std::string_view name);

}  // namespace doline
