// Caves that morph into one another, because most of their noise is the same.
#pragma once

#include "cave/step/backend.hpp"

namespace doline {

/// Takes a state at step 0 on to frame `frame`, from 2 up: each cell is drawn afresh with the chance `share`.
void drift(CaveState& noise, double share, std::int64_t frame, const Context& context);

}  // namespace doline
