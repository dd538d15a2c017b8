#include "cave/sweep/series.hpp"

#include <algorithm>
#include <cmath>

namespace doline {
namespace {

double slope_after(const Series& series, std::size_t i) {
  return (series.at(i + 1) - series.at(i)) / (series.fills[i + 1] - series.fills[i]);
}

/// Steffen's tangents, with which the cubic never overshoots.
double tangent_at(const Series& series, std::size_t i) {
  const std::vector<double>& fills = series.fills;
  if (i == 0 || i + 1 == fills.size()) return slope_after(series, i == 0 ? 0 : i - 1);
  const double before = slope_after(series, i - 1);
  const double after = slope_after(series, i);
  if (before * after <= 0) return 0;
  const double weight = (fills[i + 1] - fills[i]) / (fills[i + 1] - fills[i - 1]);
  const double size =
      std::min({std::abs(weight * before + (1 - weight) * after), 2 * std::abs(before), 2 * std::abs(after)});
  return std::copysign(size, after);
}

/// How far from `t` the crossing may lie if the curve is too steep for the fills to follow. Both it and `straight`, the
/// chord's crossing, are shares of the step. A curve that bends one way lies between its chord and the next chords
/// drawn on into the step. That bound counts in full once the slope changes threefold, and fades for smoother curves.
double unresolved(const Series& series, std::size_t i, double straight, double t) {
  const bool has_before = i > 0;
  const bool has_after = i + 2 < series.fills.size();
  if (!has_before && !has_after) return std::max(t, 1 - t);
  const double own = slope_after(series, i);
  const double before = has_before ? slope_after(series, i - 1) / own : 1;
  const double after = has_after ? slope_after(series, i + 1) / own : 1;
  const auto change = [](double ratio) { return std::abs(ratio - 1) / std::max(ratio, 1.0); };
  const double roughness = std::min(1.0, 1.5 * std::max(change(before), change(after)));

  double reach = std::max(t, 1 - t);
  if (has_before && has_after) {
    const double from_before = before > straight ? straight / before : 1;
    const double from_after = after > 1 - straight ? 1 - (1 - straight) / after : 0;
    const double nearer = std::abs(from_before - straight) < std::abs(from_after - straight) ? from_before : from_after;
    const bool bends_one_way = (before - 1) * (after - 1) < 0;
    reach = bends_one_way ? std::max(std::abs(nearer - t), std::abs(straight - t))
                          : std::max(std::abs(from_before - t), std::abs(from_after - t));
  }
  return reach * roughness * roughness;
}

}  // namespace

double t_95(std::int64_t samples) {
  const auto freedom = static_cast<double>(samples - 1);
  return samples <= 2 ? 12.71 : samples == 3 ? 4.30 : z_95 + 2.37 / freedom + 3.9 / (freedom * freedom);
}

double joined_errors(double a, double b) { return std::sqrt(a * a + b * b); }

Crossing Series::crossing(std::size_t i, double level) const {
  const double width = fills[i + 1] - fills[i];
  const double rise = at(i + 1) - at(i);
  const double start = tangent_at(*this, i) * width / rise;
  const double end = tangent_at(*this, i + 1) * width / rise;
  const double straight = (level - at(i)) / rise;
  const auto height = [&](double t) { return t * t * (3 - 2 * t) + t * (1 - t) * (start * (1 - t) - end * t); };
  double t = 0;
  for (double step = 0.5; step > 1e-7; step /= 2) t += height(t + step) <= straight ? step : 0;
  const double hidden = std::max(std::abs(t - straight) / 2, unresolved(*this, i, straight, t));
  return {fills[i] + t * width, width * hidden};
}

}  // namespace doline
