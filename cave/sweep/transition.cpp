#include "cave/sweep/transition.hpp"

#include <algorithm>
#include <cmath>

#include "cave/regions/percolation.hpp"
#include "cave/sweep/scaling.hpp"
#include "cave/sweep/series.hpp"

namespace doline {
namespace {

/// A transition's width lies between the fills at which these shares of the samples percolate.
constexpr double most_of_them = 0.9;
constexpr double few_of_them = 0.1;

// A transition has nearly the shape of a normal distribution, from which these follow.
constexpr double middle_slope = 1.022;  ///< Of the share against the fill, times the width.
constexpr double width_scatter = 0.89;  ///< The relative standard error of a width, times the root of the samples.

/// At the threshold, the standard deviation of the share of its two ways that a large torus wraps.
constexpr double critical_scatter = 0.406;

double fill_of(std::int64_t level) { return static_cast<double>(level) * 0x1p-32; }

/// The 95% error of a fill in the middle of a transition, where one sample's part in the share has that deviation.
double middle_error(double width, double deviation, std::int64_t samples) {
  return t_95(samples) * deviation / std::sqrt(static_cast<double>(samples)) * width / middle_slope;
}

double width_error(double width, std::int64_t samples) {
  return t_95(samples) * width_scatter / std::sqrt(static_cast<double>(samples)) * width;
}

/// The fill at which that share of the sorted levels still percolates.
double fill_with_share(const std::vector<std::uint32_t>& levels, double share) {
  const auto count = static_cast<double>(levels.size());
  const double place = std::clamp((1 - share) * count - 0.5, 0.0, count - 1);
  const auto below = static_cast<std::size_t>(place);
  const double low = fill_of(levels[below]);
  const double high = fill_of(levels[std::min(below + 1, levels.size() - 1)]);
  return low + (place - static_cast<double>(below)) * (high - low);
}

double share_at_fill(const std::vector<std::uint32_t>& levels, double fill) {
  const auto first = std::ranges::lower_bound(levels, fill, {}, fill_of);
  return static_cast<double>(levels.end() - first) / static_cast<double>(levels.size());
}

double width_between(const std::vector<std::uint32_t>& levels) {
  return fill_with_share(levels, few_of_them) - fill_with_share(levels, most_of_them);
}

/// The first time that a share falls through its middle, from the last fill at which it is near 1 to the first at which
/// it is near 0, or is lowest.
class Fall {
 public:
  Fall(const Series& shares, double middle, std::int64_t samples)
      : shares_(shares), middle_(middle), samples_(samples) {
    const std::size_t last = shares.fills.size() - 1;
    while (first_ < last && !falls_after(first_, middle)) ++first_;
    end_ = first_;
    if (first_ == last) return;
    while (first_ > 0 && shares.at(first_) < most_of_them) --first_;
    // A rise beyond noise is the next transition, which these caves are too small to tell from this one.
    const double noise = 2 / std::sqrt(static_cast<double>(samples));
    for (std::size_t i = ++end_;
         shares.at(end_) >= few_of_them && ++i <= last && shares.at(i) < shares.at(end_) + noise;) {
      if (shares.at(i) <= shares.at(end_)) end_ = i;
    }
  }

  [[nodiscard]] std::optional<Estimate> width() const {
    const auto start = through(most_of_them);
    const auto end = through(few_of_them);
    if (!start || !end) return std::nullopt;
    const double width = end->fill - start->fill;
    return Estimate{width, joined_errors(width_error(width, samples_), start->hidden + end->hidden)};
  }

  /// The slope between two close fills is mostly noise, so the width gives it where it can.
  [[nodiscard]] std::optional<Estimate> middle(double deviation) const {
    std::optional<Crossing> crossing = through(middle_);
    if (!crossing) return std::nullopt;
    const double drop = shares_.at(first_) - shares_.at(end_);
    const double rough_width = middle_slope * (shares_.fills[end_] - shares_.fills[first_]) / std::max(drop, 1e-3);
    crossing->chance = middle_error(width().value_or(Estimate{rough_width}).value, deviation, samples_);
    return Estimate{crossing->fill, crossing->error()};
  }

 private:
  [[nodiscard]] bool falls_after(std::size_t i, double level) const {
    return shares_.at(i) >= level && shares_.at(i + 1) < level;
  }

  /// Noise may take it through a level several times. This is midway between the first and the last.
  [[nodiscard]] std::optional<Crossing> through(double level) const {
    std::vector<Crossing> all;
    for (std::size_t i = first_; i < end_; ++i) {
      if (falls_after(i, level)) all.push_back(shares_.crossing(i, level, samples_));
    }
    if (all.empty()) return std::nullopt;
    return Crossing{(all.front().fill + all.back().fill) / 2, 0, std::max(all.front().hidden, all.back().hidden)};
  }

  const Series& shares_;
  double middle_;
  std::int64_t samples_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
};

}  // namespace

CriticalFills critical_fills_of(SweepRow row) {
  return {fill_of(row[wraps_x]), fill_of(row[wraps_y]), fill_of(row[spans_across])};
}

void ExactTransition::add(SweepRow row) {
  wraps_.push_back(static_cast<std::uint32_t>(row[wraps_x]));
  wraps_.push_back(static_cast<std::uint32_t>(row[wraps_y]));
  spans_.push_back(static_cast<std::uint32_t>(row[spans_across]));
}

Transition ExactTransition::finish() {
  const std::int64_t samples = std::ssize(spans_);
  std::vector<std::uint32_t> wraps = wraps_;
  std::ranges::sort(wraps);
  std::ranges::sort(spans_);
  const double fill = fill_with_share(wraps, critical_wrapping);
  const double width = width_between(wraps);

  // A sample's two ways are not independent, so it counts as one reading of 0, 1/2 or 1.
  double squares = 0;
  for (std::size_t i = 0; i < wraps_.size(); i += 2) {
    const double share = (fill_of(wraps_[i]) >= fill ? 0.5 : 0) + (fill_of(wraps_[i + 1]) >= fill ? 0.5 : 0);
    squares += (share - critical_wrapping) * (share - critical_wrapping);
  }
  const double deviation = std::max(critical_scatter, std::sqrt(squares / static_cast<double>(samples)));

  Transition transition{
      .wrapping = Estimate{fill, middle_error(width, deviation, samples)},
      .spanning = Estimate{fill_with_share(spans_, 0.5), middle_error(width_between(spans_), 0.5, samples)},
      .width = Estimate{width, width_error(width, samples)}};
  constexpr int points_each_side = 30;
  for (int i = -points_each_side; i <= points_each_side; ++i) {
    const double at = fill + 1.2 * width * i / points_each_side;
    if (at >= 0 && at <= 1) transition.points.push_back({at, share_at_fill(wraps, at), share_at_fill(spans_, at)});
  }
  return transition;
}

void SweptTransition::add(SweepRow row) {
  ++samples_;
  for (std::size_t fill = 0; fill < tallies_.size(); ++fill) {
    const auto has = [&](Passage way) { return row[fill / 64 * passage_count + way] >> fill % 64 & 1; };
    tallies_[fill].wrap += has(wraps_x) + has(wraps_y);
    tallies_[fill].span += has(spans_across);
  }
}

Transition SweptTransition::finish() const {
  const auto share = [&](std::int64_t count) { return static_cast<double>(count) / static_cast<double>(samples_); };
  Transition transition;
  Series wraps{fills_};
  Series spans{fills_};
  for (std::size_t i = 0; i < fills_.size(); ++i) {
    wraps.means.push_back({share(tallies_[i].wrap) / 2});
    spans.means.push_back({share(tallies_[i].span)});
    transition.points.push_back({fills_[i], wraps.at(i), spans.at(i)});
  }
  const Fall wrapping(wraps, critical_wrapping, samples_);
  transition.wrapping = wrapping.middle(critical_scatter);
  transition.width = wrapping.width();
  transition.spanning = Fall(spans, 0.5, samples_).middle(0.5);
  return transition;
}

}  // namespace doline
