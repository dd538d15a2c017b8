// The fills at which a noisy mean passes a level, with their errors.
#pragma once

#include "cave/sweep/series.hpp"

namespace doline {

/// That a mean of so many samples is at least, or at most, some level.
struct Demand {
  const Series& series;
  std::int64_t samples;
  double level;
  bool at_least;

  [[nodiscard]] bool met_at(std::size_t i) const { return at_least ? series.at(i) >= level : series.at(i) <= level; }
};

/// Where a demand begins or ceases to be met.
struct DemandChange {
  std::size_t step;  ///< It lies between this point and the next.
  Bound bound;
};

/// In order. Crossings between which the mean stays within noise of the level count as one, or as two if it leaves on
/// the side from which it came.
///
/// An error reaches over all the fills at which the mean is within its own 95% error of the level (Woodruff's
/// interval). So it does not rest on the slope between two fills, which in a fine step is mostly noise.
[[nodiscard]] std::vector<DemandChange> changes_of(const Demand& demand);

enum class RangeEnd { first, last };

/// How far from that end of the fills the mean stays within its 95% error of the level.
[[nodiscard]] double doubt_at(RangeEnd end, const Demand& demand);

}  // namespace doline
