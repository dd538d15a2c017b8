#include "cave/sweep/thresholds.hpp"

#include <algorithm>
#include <utility>

#include "cave/step/levels.hpp"
#include "cave/sweep/scaling.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline {

bool has_critical_fills(const SweepPlan& plan, std::int64_t curve) {
  return is_monotone(plan.recipe_of_curve(curve).stages);
}

ThresholdBuilder::ThresholdBuilder(const SweepPlan& plan, Samples samples) : plan_(plan), keep_(samples) {
  for (std::int64_t curve = 0; curve < plan.curves_per_size() && plan.options.threshold; ++curve)
    thresholds_.push_back({plan.key_of(curve).stage, plan.stages, has_critical_fills(plan, curve)});
  swept_.resize(thresholds_.size());
}

void ThresholdBuilder::add(SweepRow row) {
  const std::int64_t curve = rows_ / plan_.options.samples;
  const std::int64_t sample = rows_++ % plan_.options.samples;
  const std::int64_t side = plan_.size_of(curve).width;
  const auto number = static_cast<std::size_t>(curve % plan_.curves_per_size());
  if (!thresholds_[number].monotone) {
    if (sample == 0) swept_[number].push_back({side, empty_tallies(plan_.fills)});
    add_sample(swept_[number].back().tallies, row);
    return;
  }
  exact_.add(row);
  if (keep_ == Samples::kept) samples_.push_back(critical_fills_of(row));
  if (sample + 1 < plan_.options.samples) return;
  Transition& transition = thresholds_[number].sizes.emplace_back(std::exchange(exact_, {}).finish(plan_.lattice()));
  transition.side = side;
  transition.samples = std::exchange(samples_, {});
}

std::vector<PercolationThreshold> ThresholdBuilder::finish(const Context& context) {
  const Interruptible scope(context);
  FillRefiner refiner(plan_, context);
  for (std::size_t number = 0; PercolationThreshold & threshold : thresholds_) {
    std::vector<SweptSize> swept = std::move(swept_[number++]);
    std::ranges::sort(swept, {}, &SweptSize::side);
    if (!threshold.monotone) refiner.refine(threshold.stage, swept);
    for (const SweptSize& size : swept)
      threshold.sizes.emplace_back(swept_transition(size.tallies, plan_.lattice())).side = size.side;
    std::ranges::sort(threshold.sizes, {}, &Transition::side);
    extrapolate(threshold);
  }
  return std::move(thresholds_);
}

}  // namespace doline
