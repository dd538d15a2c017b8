#include "cave/sweep/thresholds.hpp"

#include <algorithm>
#include <utility>

#include "cave/step/levels.hpp"
#include "cave/sweep/scaling.hpp"

namespace doline {

bool has_critical_fills(const SweepPlan& plan, std::int64_t curve) {
  return is_monotone(plan.recipe_of_curve(curve).stages);
}

ThresholdBuilder::ThresholdBuilder(const SweepPlan& plan, Samples samples) : plan_(plan), keep_(samples) {
  for (std::int64_t curve = 0; curve < plan.curves_per_size() && plan.options.threshold; ++curve)
    thresholds_.push_back({plan.key_of(curve).stage, plan.stages, has_critical_fills(plan, curve)});
}

void ThresholdBuilder::add(SweepRow row) {
  const std::int64_t curve = rows_ / plan_.options.samples;
  PercolationThreshold& threshold = thresholds_[static_cast<std::size_t>(curve % plan_.curves_per_size())];
  if (threshold.monotone) {
    if (!exact_) exact_.emplace();
    exact_->add(row);
    if (keep_ == Samples::kept) samples_.push_back(critical_fills_of(row));
  } else {
    if (!swept_) swept_.emplace(plan_.fills);
    swept_->add(row);
  }
  if (++rows_ % plan_.options.samples != 0) return;
  Transition& transition = threshold.sizes.emplace_back(exact_ ? exact_->finish() : swept_->finish());
  transition.side = plan_.size_of(curve).width;
  transition.samples = std::exchange(samples_, {});
  exact_.reset();
  swept_.reset();
}

std::vector<PercolationThreshold> ThresholdBuilder::finish() {
  for (PercolationThreshold& threshold : thresholds_) {
    std::ranges::sort(threshold.sizes, {}, &Transition::side);
    extrapolate(threshold);
  }
  return std::move(thresholds_);
}

}  // namespace doline
