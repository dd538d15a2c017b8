#include "cave/sweep.hpp"

#include "cave/sweep/curves.hpp"
#include "cave/sweep/thresholds.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

std::vector<Curve> sweep(const SweepOptions& options, const Context& context) {
  if (!options.observed.empty()) refuse("observed is only for stored runs; leave it empty");
  const SweepPlan plan(options);
  std::vector<Curve> curves;
  CurveBuilder builder(plan, [&](const Curve& curve) { curves.push_back(curve); });
  sweep_rows(
      plan, {plan.critical_rows(), plan.caves()}, [&](SweepRow row) { builder.add(row); }, context);
  return curves;
}

std::vector<PercolationThreshold> find_thresholds(SweepOptions options, const Context& context) {
  options.threshold = true;
  const SweepPlan plan(std::move(options));
  require_memory(sizeof(CriticalFills) * static_cast<double>(plan.critical_rows()), "storing these critical fills",
                 "use fewer samples");
  ThresholdBuilder builder(plan, ThresholdBuilder::Samples::kept);
  sweep_rows(
      plan, {0, plan.critical_rows()}, [&](SweepRow row) { builder.add(row); }, context);
  return builder.finish(context);
}

}  // namespace doline
