#include "cave/sweep/bounds.hpp"

#include <algorithm>
#include <cmath>

namespace doline {
namespace {

/// Noise alone hardly ever takes a mean this many standard errors from the truth, even among thousands of fills.
constexpr double beyond_noise = 4;

/// How far a mean may be from a level, and yet be taken for it.
struct Margin {
  const Series& series;
  double level;
  double width;

  [[nodiscard]] bool holds(std::size_t i) const { return std::abs(series.at(i) - level) <= width; }
  [[nodiscard]] bool is_above(std::size_t i) const { return series.at(i) > level; }

  /// The fill at which the mean enters it, on the way from the point `outside` towards the point `goal`.
  [[nodiscard]] double entry(std::size_t outside, std::size_t goal) const {
    const auto next = [&](std::size_t i) { return i < goal ? i + 1 : i - 1; };
    std::size_t i = outside;
    while (next(i) != goal && !holds(next(i)) && is_above(next(i)) == is_above(outside)) i = next(i);
    return series.crossing(std::min(i, next(i)), is_above(outside) ? level + width : level - width).fill;
  }
};

double standard_error(double sd, std::int64_t samples) { return sd / std::sqrt(static_cast<double>(samples)); }

/// Of the mean at the fill where it crosses the level.
double standard_error_in(std::size_t step, const Demand& demand) {
  const Series& series = demand.series;
  const double part = (demand.level - series.at(step)) / (series.at(step + 1) - series.at(step));
  return standard_error(std::lerp(series.means[step].sd, series.means[step + 1].sd, part), demand.samples);
}

/// The fills that chance leaves open for the crossings between the points `from` and `to`. Where the swept fills end
/// within the margin, the mean is taken to go on at its average slope.
std::pair<double, double> possible_fills(const Margin& margin, std::size_t from, std::size_t to, double crossing) {
  const Series& series = margin.series;
  const double rise = std::abs(series.at(to) - series.at(from));
  const double reach = rise > 0 ? margin.width * (series.fills[to] - series.fills[from]) / rise : 1;
  return {margin.holds(from) ? std::clamp(crossing - reach, 0.0, series.fills[from]) : margin.entry(from, to),
          margin.holds(to) ? std::clamp(crossing + reach, series.fills[to], 1.0) : margin.entry(to, from)};
}

DemandChange change_in(std::size_t step, const Demand& demand, const Margin& margin, std::size_t from, std::size_t to) {
  const auto [fill, hidden] = demand.series.crossing(step, demand.level);
  if (!(margin.width > 0)) return {step, {fill, joined_errors(margin.width, hidden)}};  // One sample gives no error.
  const auto [lowest, highest] = possible_fills(margin, from, to, fill);
  return {step, {fill, joined_errors(std::max(fill - lowest, highest - fill), hidden)}};
}

}  // namespace

std::vector<DemandChange> changes_of(const Demand& demand) {
  const Series& series = demand.series;
  const std::size_t last = series.fills.size() - 1;
  const double t = t_95(demand.samples);
  std::vector<DemandChange> changes;
  for (std::size_t step = 0, done = 0; step < last; ++step) {
    if (step < done || demand.met_at(step) == demand.met_at(step + 1)) continue;
    const double error = standard_error_in(step, demand);
    const Margin noise{series, demand.level, std::max(t, beyond_noise) * error};
    std::size_t from = step;
    std::size_t to = step + 1;
    while (from > done && noise.holds(from)) --from;
    while (to < last && noise.holds(to)) ++to;

    std::vector<std::size_t> steps;
    for (std::size_t i = step; i < to; ++i) {
      if (demand.met_at(i) != demand.met_at(i + 1)) steps.push_back(i);
    }
    const std::vector<std::size_t> kept =
        steps.size() % 2 == 1 ? std::vector{steps[steps.size() / 2]} : std::vector{steps.front(), steps.back()};
    for (const std::size_t i : kept)
      changes.push_back(change_in(i, demand, {series, demand.level, t * error}, from, to));
    done = to;
  }
  return changes;
}

double doubt_at(RangeEnd end, const Demand& demand) {
  const Series& series = demand.series;
  const std::size_t last = series.fills.size() - 1;
  const std::size_t start = end == RangeEnd::first ? 0 : last;
  const Margin margin{series, demand.level,
                      t_95(demand.samples) * standard_error(series.means[start].sd, demand.samples)};
  if (!(margin.width > 0) || !margin.holds(start)) return 0;
  for (std::size_t away = 1; away <= last; ++away) {
    const std::size_t i = end == RangeEnd::first ? away : last - away;
    if (!margin.holds(i)) return std::abs(margin.entry(i, start) - series.fills[start]);
  }
  return series.fills[last] - series.fills[0];
}

}  // namespace doline
