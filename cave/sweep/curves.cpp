#include "cave/sweep/curves.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "cave/sweep/bounds.hpp"

namespace doline {
namespace {

Series series_of(std::span<const CurvePoint> points, Mean CurvePoint::*mean) {
  Series series;
  for (const CurvePoint& point : points) {
    series.fills.push_back(point.fill);
    series.means.push_back(point.*mean);
  }
  return series;
}

/// The fills that meet one demand.
std::vector<Interval> intervals_that_meet(const Demand& demand) {
  const std::vector<double>& fills = demand.series.fills;
  std::vector<Bound> bounds;
  if (demand.met_at(0)) bounds.push_back({fills.front(), doubt_at(RangeEnd::first, demand)});
  for (const DemandChange& change : changes_of(demand)) bounds.push_back(change.bound);
  if (bounds.size() % 2 == 1) bounds.push_back({fills.back(), doubt_at(RangeEnd::last, demand)});
  std::vector<Interval> intervals;
  for (std::size_t i = 0; i < bounds.size(); i += 2) intervals.push_back({bounds[i], bounds[i + 1]});
  return intervals;
}

/// The one of two bounds that lies further that way, which is 1 or -1. The truth may be the other, so the error reaches
/// as far as the other's does.
Bound further_bound(Bound a, Bound b, double way) {
  if (way * a.fill < way * b.fill) std::swap(a, b);
  return {a.fill, std::max(a.error, b.error - std::abs(a.fill - b.fill))};
}

std::vector<Interval> overlaps_of(const std::vector<Interval>& these, const std::vector<Interval>& those) {
  std::vector<Interval> overlaps;
  for (auto a = these.begin(), b = those.begin(); a != these.end() && b != those.end();) {
    const Interval overlap{further_bound(a->low, b->low, 1), further_bound(a->high, b->high, -1)};
    if (overlap.low.fill <= overlap.high.fill) overlaps.push_back(overlap);
    ++(a->high.fill < b->high.fill ? a : b);
  }
  return overlaps;
}

}  // namespace

std::vector<Interval> find_intervals(std::span<const CurvePoint> points, const SweepOptions& options,
                                     std::int64_t samples) {
  const Series walls = series_of(points, &CurvePoint::wall_share);
  const Series connected = series_of(points, &CurvePoint::connected);
  std::vector<Interval> intervals{{{points.front().fill}, {points.back().fill}}};
  const auto require = [&](const Demand& demand) { intervals = overlaps_of(intervals, intervals_that_meet(demand)); };
  if (options.band_low > 0) require({walls, samples, options.band_low, true});
  if (options.band_high < 1) require({walls, samples, options.band_high, false});
  if (options.min_connected > 0) require({connected, samples, options.min_connected, true});
  return intervals;
}

std::optional<Bound> find_percolation(std::span<const CurvePoint> points, std::int64_t samples) {
  constexpr double half = 0.5;
  const double sd_at_half = samples > 1 ? 0.5 : std::numeric_limits<double>::quiet_NaN();
  Series spans;
  for (const CurvePoint& point : points) {
    spans.fills.push_back(point.fill);
    spans.means.push_back({point.means[spans_field], sd_at_half});
  }
  const std::vector<DemandChange> changes = changes_of({spans, samples, half, spans.at(0) >= half});
  if (changes.empty()) return std::nullopt;
  // A share of few caves is too rough for a cubic, so the fill is read off the straight line.
  const auto [step, on_cubic] = changes.front();
  const double width = spans.fills[step + 1] - spans.fills[step];
  const double fill = spans.fills[step] + width * (spans.at(step) - half) / (spans.at(step) - spans.at(step + 1));
  return Bound{fill, on_cubic.error + std::abs(fill - on_cubic.fill)};
}

void CurveBuilder::Spread::add(double value, bool is_first) {
  if (is_first) *this = {value};
  sum += value - first;
  squares += (value - first) * (value - first);
}

Mean CurveBuilder::Spread::mean(double count) const {
  return {first + sum / count, count < 2 ? std::numeric_limits<double>::quiet_NaN()
                                         : std::sqrt(std::max(0.0, squares - sum * sum / count) / (count - 1))};
}

void CurveBuilder::add(SweepRow result) {
  const SweepOptions& options = plan_.options;
  if (samples_ == 0 && curve_.points.empty()) curve_.key = plan_.key_of(curves_++);
  const std::int64_t floor = curve_.key.size.cells() - result[walls_field];
  const double share = static_cast<double>(result[walls_field]) / static_cast<double>(curve_.key.size.cells());
  const double connected =
      options.measure && floor > 0 ? static_cast<double>(result[largest_field]) / static_cast<double>(floor) : 0;
  wall_share_.add(share, samples_ == 0);
  connected_.add(connected, samples_ == 0);
  point_.interesting_share +=
      share >= options.band_low && share <= options.band_high && connected >= options.min_connected ? 1 : 0;
  if (options.measure) point_.means.resize(result.size());
  for (std::size_t i = 0; i < point_.means.size(); ++i) point_.means[i] += static_cast<double>(result[i]);
  if (++samples_ == plan_.samples) end_point();
}

void CurveBuilder::end_point() {
  const auto count = static_cast<double>(std::exchange(samples_, 0));
  point_.fill = plan_.fills[curve_.points.size()];
  point_.wall_share = wall_share_.mean(count);
  point_.connected = connected_.mean(count);
  point_.interesting_share /= count;
  for (double& mean : point_.means) mean /= count;
  curve_.points.push_back(std::exchange(point_, {}));
  if (curve_.points.size() < plan_.fills.size()) return;
  curve_.intervals = find_intervals(curve_.points, plan_.options, plan_.samples);
  if (plan_.options.measure) curve_.percolation = find_percolation(curve_.points, plan_.samples);
  take_(curve_);
  curve_.points.clear();
}

}  // namespace doline
