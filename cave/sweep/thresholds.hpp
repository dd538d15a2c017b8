// From a sweep's critical rows to its thresholds.
#pragma once

#include <optional>

#include "cave/sweep/transition.hpp"

namespace doline {

/// Takes the rows in order, and holds those of one curve at a time.
class ThresholdBuilder {
 public:
  /// What becomes of `Transition::samples`.
  enum class Samples { dropped, kept };

  /// The plan must outlive it.
  ThresholdBuilder(const SweepPlan& plan, Samples samples);

  void add(SweepRow row);

  /// After the last row.
  [[nodiscard]] std::vector<PercolationThreshold> finish();

 private:
  const SweepPlan& plan_;
  Samples keep_;
  std::vector<PercolationThreshold> thresholds_;
  std::int64_t rows_ = 0;
  std::optional<ExactTransition> exact_;
  std::optional<SweptTransition> swept_;
  std::vector<CriticalFills> samples_;
};

/// Whether each sample of that curve has critical fills of its own.
[[nodiscard]] bool has_critical_fills(const SweepPlan& plan, std::int64_t curve);

}  // namespace doline
