// Trying a rule that is not monotone at more fills, where the swept ones are too coarse for its first transition.
#pragma once

#include "cave/sweep/transition.hpp"

namespace doline {

struct SweptSize {
  std::int64_t side = 0;
  FillTallies tallies{};
};

/// It tries the sweep's own samples, and only fills within the swept range. So what it adds follows from the sweep's
/// settings alone, and need not be stored.
class FillRefiner {
 public:
  /// The context must outlive it.
  FillRefiner(SweepPlan plan, const Context& context);

  /// Adds tallies to the sizes of one rule and number of steps, of which the largest is last.
  void refine(const Stage& stage, std::vector<SweptSize>& sizes);

 private:
  [[nodiscard]] FillTallies try_fills(std::int64_t side, const std::vector<double>& fills, std::int64_t samples);
  [[nodiscard]] std::vector<double> hidden_dips(const SweptSize& size);
  bool add_fills(SweptSize& size, const std::vector<double>& fills);

  std::int64_t samples_;
  SweepPlan trial_;  ///< Of one curve at a time.
  const Context& context_;
};

}  // namespace doline
