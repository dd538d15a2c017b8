// From a sweep's caves to its answers: means over the samples, interesting intervals, and where half the caves span.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "cave/sweep/sweep_rows.hpp"

namespace doline {

/// The fills at which the mean wall share lies in the band, and the mean connected share is at least `min_connected`.
/// Each mean is a Series, so a coarse range shows as a large error.
[[nodiscard]] std::vector<Interval> find_intervals(std::span<const CurvePoint> points, const SweepOptions& options,
                                                   std::int64_t samples);

/// The first fill at which the share of caves that span passes one half.
[[nodiscard]] std::optional<Bound> find_percolation(std::span<const CurvePoint> points, std::int64_t samples);

/// Takes the caves' results in order, and holds one curve at a time.
class CurveBuilder {
 public:
  CurveBuilder(const SweepPlan& plan, std::function<void(const Curve&)> take) : plan_(plan), take_(std::move(take)) {}

  void add(SweepRow result);

 private:
  /// Sums of distances from the first sample, which lose nothing to rounding when the samples are alike.
  struct Spread {
    double first = 0;
    double sum = 0;
    double squares = 0;

    void add(double value, bool is_first);
    [[nodiscard]] Mean mean(double count) const;
  };

  void end_point();

  const SweepPlan& plan_;
  std::function<void(const Curve&)> take_;
  std::int64_t curves_ = 0;
  std::int64_t samples_ = 0;
  Curve curve_;
  CurvePoint point_;
  Spread wall_share_;
  Spread connected_;
};

}  // namespace doline
