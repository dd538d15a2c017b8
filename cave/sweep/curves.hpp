// From a sweep's caves to its answers: means over the samples, interesting intervals, and where half the caves span.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "cave/sweep/figures.hpp"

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
  CurveBuilder(const SweepPlan& plan, std::function<void(const Curve&)> take);

  void add(SweepRow result);

 private:
  /// Sums of distances from the first sample, which lose nothing to rounding when the samples are alike.
  struct Spread {
    double count = 0;
    double total = 0;  ///< Of the samples themselves, which is exact for whole numbers.
    double first = 0;
    double sum = 0;
    double squares = 0;

    /// It skips what is not a number.
    void add(double value);
    [[nodiscard]] Mean mean() const;
    [[nodiscard]] Average average() const;
  };

  void end_point();
  void end_curve();

  const SweepPlan& plan_;
  std::function<void(const Curve&)> take_;
  std::int64_t curves_ = 0;
  std::int64_t samples_ = 0;
  Curve curve_;
  std::size_t points_ = 0;      ///< Those of the curve that are done.
  std::vector<double> counts_;  ///< Summed over a point's samples.
  std::vector<double> figures_;
  std::vector<Spread> spreads_;  ///< Of each figure.
};

}  // namespace doline
