// From a sweep's critical rows to its thresholds.
#pragma once

#include "cave/sweep/refine.hpp"

namespace doline {

/// Takes the rows in order, and holds the samples of one curve at a time.
class ThresholdBuilder {
 public:
  /// What becomes of `Transition::samples`.
  enum class Samples { dropped, kept };

  /// The plan must outlive it.
  ThresholdBuilder(const SweepPlan& plan, Samples samples);

  void add(SweepRow row);

  /// After the last row. It makes more caves where the fills of a rule that is not monotone are too coarse, and may
  /// throw Interrupted.
  [[nodiscard]] std::vector<PercolationThreshold> finish(const Context& context);

 private:
  const SweepPlan& plan_;
  Samples keep_;
  std::vector<PercolationThreshold> thresholds_;
  std::int64_t rows_ = 0;
  ExactTransition exact_;
  std::vector<std::vector<SweptSize>> swept_;  ///< For each threshold; empty if it is monotone.
  std::vector<CriticalFills> samples_;
};

/// Whether each sample of that curve has critical fills of its own.
[[nodiscard]] bool has_critical_fills(const SweepPlan& plan, std::int64_t curve);

}  // namespace doline
