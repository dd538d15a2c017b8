#include "cave/sweep.hpp"

#include "cave/sweep/curves.hpp"

namespace doline {

std::vector<Curve> sweep(const SweepOptions& options, const Context& context) {
  const SweepPlan plan(options);
  const std::size_t width = sample_fields(plan).size();
  std::vector<Curve> curves;
  CurveBuilder builder(plan, [&](const Curve& curve) { curves.push_back(curve); });
  for (std::int64_t done = 0, count = 0; done < plan.caves(); done += count) {
    context.poll({done, plan.caves(), "cave"});
    count = wave_length(plan, done);
    const std::vector<std::int64_t> results = sweep_caves(plan, done, count, context.silent());
    for (std::size_t at = 0; at < results.size(); at += width) builder.add({&results[at], width});
  }
  return curves;
}

}  // namespace doline
