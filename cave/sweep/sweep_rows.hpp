// Making some of a sweep's rows, in one process and with no checkpoints.
#pragma once

#include "cave/sweep/sweep_plan.hpp"

namespace doline {

using SweepRow = std::span<const std::int64_t>;

/// Hands over those rows in order. It polls the context.
void sweep_rows(const SweepPlan& plan, Slice rows, const std::function<void(SweepRow)>& take, const Context& context);

}  // namespace doline
