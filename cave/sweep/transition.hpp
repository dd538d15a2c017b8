// From the critical rows of one curve to its Transition.
#pragma once

#include <vector>

#include "cave/sweep/sweep_rows.hpp"

namespace doline {

/// Of a monotone rule.
[[nodiscard]] CriticalFills critical_fills_of(SweepRow row);

/// Each sample of a monotone rule has its own critical fills, and the transition is how they are spread.
class ExactTransition {
 public:
  void add(SweepRow row);
  [[nodiscard]] Transition finish();

 private:
  std::vector<std::uint32_t> wraps_;  ///< Levels: each sample's two ways, side by side.
  std::vector<std::uint32_t> spans_;
};

/// Any other rule is known only at the swept fills. Its transition is the first in which the floor stops wrapping.
class SweptTransition {
 public:
  explicit SweptTransition(const std::vector<double>& fills) : fills_(fills), tallies_(fills.size()) {}

  void add(SweepRow row);
  [[nodiscard]] Transition finish() const;

 private:
  /// Samples, at one fill.
  struct Counts {
    std::int64_t wrap = 0;  ///< One that wraps both ways counts twice.
    std::int64_t span = 0;
  };

  const std::vector<double>& fills_;
  std::vector<Counts> tallies_;
  std::int64_t samples_ = 0;
};

}  // namespace doline
