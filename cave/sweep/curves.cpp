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

/// The shares of the behaviors are a point's last figures.
const char* commonest_behavior(std::span<const CurvePoint> points, std::int64_t samples) {
  std::array<double, behavior_names.size()> caves{};
  for (const CurvePoint& point : points) {
    for (auto sum = caves.begin(); const Average& share : std::span(point.averages).last(caves.size()))
      *sum++ += std::round(share.mean * static_cast<double>(samples));
  }
  return behavior_names[static_cast<std::size_t>(std::ranges::max_element(caves) - caves.begin())];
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

void CurveBuilder::Spread::add(double value) {
  if (std::isnan(value)) return;
  if (count == 0) first = value;
  ++count;
  total += value;
  sum += value - first;
  squares += (value - first) * (value - first);
}

Mean CurveBuilder::Spread::mean() const {
  if (count < 2) return {first, std::numeric_limits<double>::quiet_NaN()};
  return {first + sum / count, std::sqrt(std::max(0.0, squares - sum * sum / count) / (count - 1))};
}

Average CurveBuilder::Spread::average() const {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  if (count < 2) return {count == 0 ? none : first, none};
  return {total / count, mean().sd / std::sqrt(count)};
}

CurveBuilder::CurveBuilder(const SweepPlan& plan, std::function<void(const Curve&)> take)
    : plan_(plan), take_(std::move(take)), counts_(plan.options.measure ? plan.layout.counts : 0) {
  curve_.points.resize(plan.fills.size());
  curve_.figures = figure_names(plan);
  spreads_.resize(curve_.figures.size());
}

void CurveBuilder::add(SweepRow result) {
  if (samples_ == 0 && points_ == 0) curve_.key = plan_.key_of(curves_++);
  find_figures(plan_, curve_.key, result, figures_);
  for (std::size_t i = 0; i < figures_.size(); ++i) spreads_[i].add(figures_[i]);
  for (std::size_t i = 0; i < counts_.size(); ++i) counts_[i] += static_cast<double>(result[i]);
  if (++samples_ == plan_.samples) end_point();
}

void CurveBuilder::end_point() {
  const auto count = static_cast<double>(std::exchange(samples_, 0));
  CurvePoint& point = curve_.points[points_];
  point.fill = plan_.fills[points_];
  point.means.clear();
  for (double& sum : counts_) point.means.push_back(std::exchange(sum, 0) / count);
  point.wall_share = spreads_[wall_share_figure].mean();
  if (plan_.options.measure) point.connected = spreads_[connected_figure].mean();
  point.averages.clear();
  for (Spread& spread : spreads_) point.averages.push_back(std::exchange(spread, {}).average());
  point.interesting_share = point.averages[interesting_figure].mean;
  // The two ways to a mean of shares may differ in the last bit.
  point.averages[wall_share_figure].mean = point.wall_share.value;
  if (plan_.options.measure) point.averages[connected_figure].mean = point.connected.value;
  if (++points_ == plan_.fills.size()) end_curve();
}

void CurveBuilder::end_curve() {
  curve_.intervals = find_intervals(curve_.points, plan_.options, plan_.samples);
  if (plan_.options.measure) curve_.percolation = find_percolation(curve_.points, plan_.samples);
  if (plan_.layout.period)
    curve_.behavior = curve_.key.stage.steps == settle ? commonest_behavior(curve_.points, plan_.samples) : "";
  take_(curve_);
  points_ = 0;
}

}  // namespace doline
