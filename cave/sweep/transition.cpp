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

/// A step follows a transition closely if it takes no more than this share of its fall, or of its fills.
constexpr double most_in_a_step = 0.3;

/// Half of the caves span, in the middle of that transition.
constexpr CriticalWrapping half_spanning{0.5, 0.5, middle_slope};

/// In percolation a sample's critical fills for its two ways differ by 0.3 widths on average. A third of that is beyond
/// chance, but among few samples only less is.
bool is_abrupt(double mean_gap, double width, std::int64_t samples) {
  constexpr std::int64_t fewest_samples = 4;
  constexpr double enough_samples = 16;
  const double certainty = std::min(1.0, static_cast<double>(samples) / enough_samples);
  return samples >= fewest_samples && mean_gap < 0.1 * width * certainty;
}

double fill_of(std::int64_t level) { return static_cast<double>(level) * 0x1p-32; }

/// The 95% error of a fill in the middle of a transition, at which the share has those figures.
double middle_error(double width, CriticalWrapping middle, std::int64_t samples) {
  return t_95(samples) * middle.scatter / std::sqrt(static_cast<double>(samples)) * width / middle.slope;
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
  Fall(const FillTallies& tallies, double (FillTally::*share)() const, CriticalWrapping middle)
      : tallies_(tallies), middle_(middle) {
    for (const FillTally& tally : tallies) {
      shares_.fills.push_back(tally.fill);
      shares_.means.push_back({(tally.*share)()});
    }
    const std::size_t last = tallies.size() - 1;
    while (first_ < last && !falls_after(first_, middle.chance)) ++first_;
    end_ = first_;
    if (first_ == last) return;
    ++end_;
    while (first_ > 0 && shares_.at(first_) < most_of_them) --first_;
    // A rise beyond noise is the next transition, which these caves are too small to tell from this one.
    const double noise = 2 / std::sqrt(static_cast<double>(tallies[end_].samples));
    for (std::size_t i = end_;
         shares_.at(end_) >= few_of_them && ++i <= last && shares_.at(i) < shares_.at(end_) + noise;) {
      if (shares_.at(i) <= shares_.at(end_)) end_ = i;
    }
    samples_ = std::ranges::min(std::span(tallies).subspan(first_, end_ - first_ + 1), {}, &FillTally::samples).samples;
  }

  [[nodiscard]] std::optional<Estimate> width() const {
    const auto start = through(most_of_them);
    const auto end = through(few_of_them);
    if (!start || !end) return std::nullopt;
    const double width = end->fill - start->fill;
    return Estimate{width, joined_errors(width_error(width, samples_), start->hidden + end->hidden)};
  }

  /// The slope between two close fills is mostly noise, so the width gives it where it can.
  [[nodiscard]] std::optional<Estimate> middle() const {
    const std::optional<Crossing> crossing = through(middle_.chance);
    if (!crossing) return std::nullopt;
    const double chance = middle_error(width().value_or(Estimate{rough_width()}).value, middle_, samples_);
    return Estimate{crossing->fill, joined_errors(chance, crossing->hidden)};
  }

  /// The mean gap between a sample's two ways is the area under the share that wraps only one way.
  [[nodiscard]] bool abrupt() const {
    const std::optional<Estimate> whole = width();
    if (!whole) return false;
    const auto one_way = [&](std::size_t i) {
      return static_cast<double>(tallies_[i].one_way) / static_cast<double>(tallies_[i].samples);
    };
    double gap = 0;
    for (std::size_t i = first_; i < end_; ++i) gap += step_after(i) * (one_way(i) + one_way(i + 1)) / 2;
    return is_abrupt(gap, whole->value, samples_);
  }

  void add_coarse_steps(std::vector<double>& middles) const {
    const double length = shares_.fills[end_] - shares_.fills[first_];
    for (std::size_t i = first_; i < end_; ++i) {
      if (std::max(shares_.at(i) - shares_.at(i + 1), step_after(i) / length) > most_in_a_step)
        middles.push_back(shares_.fills[i] + step_after(i) / 2);
    }
  }

 private:
  [[nodiscard]] double step_after(std::size_t i) const { return shares_.fills[i + 1] - shares_.fills[i]; }

  /// From the average slope of the part that is seen.
  [[nodiscard]] double rough_width() const {
    const double drop = shares_.at(first_) - shares_.at(end_);
    return middle_slope * (shares_.fills[end_] - shares_.fills[first_]) / std::max(drop, 1e-3);
  }

  [[nodiscard]] bool falls_after(std::size_t i, double level) const {
    return shares_.at(i) >= level && shares_.at(i + 1) < level;
  }

  /// Noise may take it through a level several times. This is midway between the first and the last.
  [[nodiscard]] std::optional<Crossing> through(double level) const {
    std::vector<Crossing> all;
    for (std::size_t i = first_; i < end_; ++i) {
      if (falls_after(i, level)) all.push_back(shares_.crossing(i, level));
    }
    if (all.empty()) return std::nullopt;
    return Crossing{(all.front().fill + all.back().fill) / 2, std::max(all.front().hidden, all.back().hidden)};
  }

  const FillTallies& tallies_;
  Series shares_;
  CriticalWrapping middle_;
  std::int64_t samples_ = 0;  ///< The fewest at any of its fills.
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

Transition ExactTransition::finish(Lattice lattice) {
  CriticalWrapping critical = critical_wrapping(lattice);
  const std::int64_t samples = std::ssize(spans_);
  std::vector<std::uint32_t> wraps = wraps_;
  std::ranges::sort(wraps);
  std::ranges::sort(spans_);
  const double fill = fill_with_share(wraps, critical.chance);
  const double width = width_between(wraps);

  // A sample's two ways are not independent, so it counts as one reading of 0, 1/2 or 1.
  double squares = 0;
  double gaps = 0;
  for (std::size_t i = 0; i < wraps_.size(); i += 2) {
    gaps += std::abs(fill_of(wraps_[i]) - fill_of(wraps_[i + 1]));
    const double share = (fill_of(wraps_[i]) >= fill ? 0.5 : 0) + (fill_of(wraps_[i + 1]) >= fill ? 0.5 : 0);
    squares += (share - critical.chance) * (share - critical.chance);
  }
  critical.scatter = std::max(critical.scatter, std::sqrt(squares / static_cast<double>(samples)));

  Transition transition{
      .wrapping = Estimate{fill, middle_error(width, critical, samples)},
      .spanning = Estimate{fill_with_share(spans_, 0.5), middle_error(width_between(spans_), half_spanning, samples)},
      .width = Estimate{width, width_error(width, samples)},
      .abrupt = is_abrupt(gaps / static_cast<double>(samples), width, samples)};
  constexpr int points_each_side = 30;
  for (int i = -points_each_side; i <= points_each_side; ++i) {
    const double at = fill + 1.2 * width * i / points_each_side;
    if (at >= 0 && at <= 1) transition.points.push_back({at, share_at_fill(wraps, at), share_at_fill(spans_, at)});
  }
  return transition;
}

FillTallies empty_tallies(const std::vector<double>& fills) {
  FillTallies tallies(fills.size());
  for (std::size_t i = 0; i < fills.size(); ++i) tallies[i].fill = fills[i];
  return tallies;
}

void add_sample(FillTallies& tallies, SweepRow row) {
  for (std::size_t fill = 0; fill < tallies.size(); ++fill) {
    const auto has = [&](Passage way) { return row[fill / 64 * passage_count + way] >> fill % 64 & 1; };
    FillTally& tally = tallies[fill];
    ++tally.samples;
    tally.wraps += has(wraps_x) + has(wraps_y);
    tally.one_way += has(wraps_x) ^ has(wraps_y);
    tally.spans += has(spans_across);
  }
}

Transition swept_transition(const FillTallies& tallies, Lattice lattice) {
  const Fall wrapping(tallies, &FillTally::wrap_share, critical_wrapping(lattice));
  Transition transition{.wrapping = wrapping.middle(),
                        .spanning = Fall(tallies, &FillTally::span_share, half_spanning).middle(),
                        .width = wrapping.width(),
                        .abrupt = wrapping.abrupt()};
  for (const FillTally& tally : tallies)
    transition.points.push_back({tally.fill, tally.wrap_share(), tally.span_share()});
  return transition;
}

std::vector<double> fills_to_resolve(const FillTallies& tallies, Lattice lattice) {
  std::vector<double> middles;
  Fall(tallies, &FillTally::wrap_share, critical_wrapping(lattice)).add_coarse_steps(middles);
  Fall(tallies, &FillTally::span_share, half_spanning).add_coarse_steps(middles);
  std::ranges::sort(middles);
  return middles;
}

}  // namespace doline
