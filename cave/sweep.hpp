// Making and measuring a sweep's caves. Each is a numbered unit of work with whole numbers as its result.
#pragma once

#include <string>
#include <vector>

#include "cave/sweep_plan.hpp"
#include "kernels/context.hpp"

namespace doline {

/// The places in a cave's result. Without `measure` there are only the walls. The histogram takes all the rest.
enum SampleField : std::size_t {
  walls_field,
  regions_field,
  largest_field,
  islands_field,
  perimeter_field,
  spans_field,
  squares_field,
  histogram_field
};

[[nodiscard]] std::vector<std::string> sample_fields(const SweepPlan& plan);

/// How many caves from `first` on make a fraction of a second's work for the threads. They are all of one size.
[[nodiscard]] std::int64_t wave_length(const SweepPlan& plan, std::int64_t first);

/// The results of some caves of one size, one after another, made in parallel.
[[nodiscard]] std::vector<std::int64_t> sweep_caves(const SweepPlan& plan, std::int64_t first, std::int64_t count,
                                                    const Context& context);

}  // namespace doline
