#include "cave/sweep/curves.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "cave/sweep/series.hpp"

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

struct Demand {
  const Series& series;
  double level;
  bool at_least;

  [[nodiscard]] bool met_at(std::size_t i) const { return at_least ? series.at(i) >= level : series.at(i) <= level; }
};

}  // namespace

std::vector<Interval> find_intervals(std::span<const CurvePoint> points, const SweepOptions& options,
                                     std::int64_t samples) {
  const Series walls = series_of(points, &CurvePoint::wall_share);
  const Series connected = series_of(points, &CurvePoint::connected);
  const std::array<Demand, 3> demands{
      {{walls, options.band_low, true}, {walls, options.band_high, false}, {connected, options.min_connected, true}}};
  std::vector<Interval> intervals;
  for (std::size_t i = 0; i == 0 || i + 1 < points.size(); ++i) {
    const std::size_t next = std::min(i + 1, points.size() - 1);
    Interval part{{points[i].fill}, {points[next].fill}};
    bool met = true;
    for (const Demand& demand : demands) {
      met = met && (demand.met_at(i) || demand.met_at(next));
      if (!met || demand.met_at(i) == demand.met_at(next)) continue;
      const Crossing crossing = demand.series.crossing(i, demand.level, samples);
      const Bound bound{crossing.fill, crossing.error()};
      if (demand.met_at(next) && bound.fill >= part.low.fill) part.low = bound;
      if (demand.met_at(i) && bound.fill <= part.high.fill) part.high = bound;
    }
    if (!met || part.low.fill > part.high.fill) continue;
    if (!intervals.empty() && intervals.back().high.fill == part.low.fill) {
      intervals.back().high = part.high;
    } else {
      intervals.push_back(part);
    }
  }
  return intervals;
}

std::optional<Bound> find_percolation(std::span<const CurvePoint> points, std::int64_t samples) {
  const double direction = points.front().means[spans_field] >= 0.5 ? 1 : -1;
  const auto lead = [&](std::size_t i) { return direction * (points[i].means[spans_field] - 0.5); };
  // The first fill at which the lead is down to that level, and the part of the step that hides where it fell.
  const auto fall_to = [&](double level) -> std::optional<Bound> {
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (lead(i) >= level || lead(i - 1) < level) continue;
      const double width = points[i].fill - points[i - 1].fill;
      const double drop = lead(i - 1) - lead(i);
      return Bound{points[i - 1].fill + width * (lead(i - 1) - level) / drop, width * drop * drop / 2};
    }
    return std::nullopt;
  };
  std::optional<Bound> middle = fall_to(0);
  if (!middle) return std::nullopt;
  const double chance = std::min(0.499, z_95 * 0.5 / std::sqrt(static_cast<double>(samples)));
  const double from = fall_to(chance).value_or(Bound{points.front().fill}).fill;
  const double to = fall_to(-chance).value_or(Bound{points.back().fill}).fill;
  middle->error = std::max(middle->error, (to - from) / 2);
  return middle;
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
