// How much of a cave still changes.
#pragma once

#include "cave/step/backend.hpp"

namespace doline {

/// The cells in which two grids of one size differ.
[[nodiscard]] std::int64_t count_differences(BitGrid a, const BitGrid& b, Isa isa);

/// As `Backend::finish`, and returns the number of cells that changed in the last step. That is 0 if there is none.
std::int64_t finish_and_count_changes(CaveState& state, const Context& context, StepExtras extras = {});

}  // namespace doline
