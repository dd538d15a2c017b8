// Which of a rater's instructions can affect its rating.
#pragma once

#include <vector>

#include "evolve/kind/instruction_form.hpp"

namespace doline {

/// Before each instruction and after the last, a bit for each register whose value can reach the rating.
[[nodiscard]] std::vector<unsigned> live_registers(const Program& rater);

/// The numbers of those that can, or of those that cannot.
[[nodiscard]] std::vector<int> instructions_that_are(bool live, const Program& rater);

/// The rater with only those, or with one `set` if there are none.
[[nodiscard]] Program live_part(const Program& rater);

}  // namespace doline
