// Making and measuring a sweep's caves. Each is a numbered unit of work with whole numbers as its result.
#pragma once

#include <string>
#include <vector>

#include "cave/sweep/sweep_plan.hpp"
#include "kernels/context.hpp"
#include "kernels/exec/team.hpp"

namespace doline {

[[nodiscard]] std::vector<std::string> sample_fields(const SweepPlan& plan);

/// How many caves from `first` on make a fraction of a second's work for the threads. They are all of one size.
[[nodiscard]] std::int64_t wave_length(const SweepPlan& plan, std::int64_t first, const Team& team = {});

/// The results of some caves of one size, one after another, made in parallel. In a team, each rank makes only its part
/// of them, and must then call `pool_results`.
[[nodiscard]] std::vector<std::int64_t> sweep_caves(const SweepPlan& plan, std::int64_t first, std::int64_t count,
                                                    const Context& context, const Team& team = {});

/// Fills in what the other ranks made.
void pool_results(const SweepPlan& plan, std::vector<std::int64_t>& results, const Team& team);

}  // namespace doline
