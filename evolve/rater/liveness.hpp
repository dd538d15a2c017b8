// Which of a rater's instructions can affect its rating.
#pragma once

#include <vector>

#include "evolve/program.hpp"

namespace doline {

/// The numbers of those that can, or of those that cannot.
[[nodiscard]] std::vector<int> instructions_that_are(bool live, const Program& rater);

/// The rater with only those, or with one `set` if there are none.
[[nodiscard]] Program live_part(const Program& rater);

}  // namespace doline
