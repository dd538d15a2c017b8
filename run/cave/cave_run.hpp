// Carrying out a request for caves: open the source, make a plan, and follow it.
#pragma once

#include "run/cave/cave_outputs.hpp"

namespace doline {

void run_cave(CaveRequest request, const CaveHooks& hooks, const Context& context);

}  // namespace doline
