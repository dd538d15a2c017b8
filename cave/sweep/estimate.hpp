// How long a sweep will take.
#pragma once

#include "cave/sweep/sweep_plan.hpp"

namespace doline {

/// For some rows of one section, on this process's threads. It adds up their tasks' costs, and times a small sweep like
/// this one to learn what those mean here.
[[nodiscard]] double estimate_seconds(const SweepPlan& plan, Slice rows, const Context& context);

}  // namespace doline
