// The players that need no file.
#pragma once

#include "evolve/kind/mind.hpp"

namespace doline {

/// `random`, `greedy` or `perfect`; else null.
[[nodiscard]] std::shared_ptr<const Mind> built_in_mind(std::string_view name);

/// `greedy` as the runs of scheme 1 meet it: it weighs windows alone, even where the first line wins.
[[nodiscard]] Player plain_greedy();

}  // namespace doline
