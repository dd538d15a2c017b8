#include "cave/sweep/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "cave/sweep/series.hpp"

namespace doline {
namespace {

struct Reading {
  double x;
  Estimate y;
};

struct StraightLine {
  Estimate intercept;
  Estimate slope;
  double chi_squared = 0;
};

double squared(double number) { return number * number; }

/// By weighted least squares, through at least two readings.
StraightLine fit_line(std::span<const Reading> readings) {
  const auto weight = [](const Reading& reading) { return 1 / squared(std::max(reading.y.error, 1e-12)); };
  double total = 0;
  double mean_x = 0;
  double mean_y = 0;
  for (const Reading& reading : readings) total += weight(reading);
  for (const Reading& reading : readings) {
    mean_x += weight(reading) / total * reading.x;
    mean_y += weight(reading) / total * reading.y.value;
  }
  double spread = 0;
  double covariance = 0;
  for (const Reading& reading : readings) {
    spread += weight(reading) * squared(reading.x - mean_x);
    covariance += weight(reading) * (reading.x - mean_x) * (reading.y.value - mean_y);
  }
  const double slope = covariance / spread;
  StraightLine line{{mean_y - slope * mean_x, std::sqrt(1 / total + squared(mean_x) / spread)},
                    {slope, std::sqrt(1 / spread)}};
  for (const Reading& reading : readings)
    line.chi_squared +=
        squared(z_95) * weight(reading) * squared(reading.y.value - line.intercept.value - slope * reading.x);
  return line;
}

/// Chi-squared stays below this 99 times in 100.
double chi_squared_99(std::size_t freedom) {
  const auto count = static_cast<double>(freedom);
  return count + 3.3 * std::sqrt(count) + 2.4;
}

/// side^(-11/4), or side^(-9/4) in three dimensions, by operations that round alike on every machine.
double bias_of(std::int64_t side, Lattice lattice) {
  const auto length = static_cast<double>(side);
  return std::sqrt(std::sqrt(length)) / (length * length * length) * (lattice.is_3d() ? std::sqrt(length) : 1);
}

/// One size cannot show its own bias. That is below the transition's width times (reach of the steps / side)^2.
Estimate from_one_size(const Transition& size, const Stage& stage) {
  const auto side = static_cast<double>(size.side);
  const double reach = stage.steps == settle
                           ? side
                           : std::min(2 * static_cast<double>(stage.steps * stage.rule.lattice.radius()) + 1, side);
  const double width = size.width ? size.width->value : size.points.back().fill - size.points.front().fill;
  return {size.wrapping->value, joined_errors(size.wrapping->error, width * squared(reach / side))};
}

/// How far the transition moves from the last size but one to the last, beyond what chance explains.
double last_shift(std::span<Transition* const> sizes) {
  const Estimate before = *sizes[sizes.size() - 2]->wrapping;
  const Estimate last = *sizes.back()->wrapping;
  return std::max(0.0, std::abs(last.value - before.value) - joined_errors(last.error, before.error));
}

/// How much further it would move if its distance from the limit fell only as 1/side.
double slow_remainder(std::span<Transition* const> sizes) {
  const auto before = static_cast<double>(sizes[sizes.size() - 2]->side);
  return last_shift(sizes) * before / (static_cast<double>(sizes.back()->side) - before);
}

/// Near a limit, the shift from size to size vanishes beside the transition's width.
bool still_moves(std::span<Transition* const> sizes) {
  constexpr double most_widths = 0.5;
  const std::optional<Estimate>& width = sizes.back()->width;
  return sizes.size() > 1 && width && slow_remainder(sizes) > most_widths * (width->value + width->error);
}

/// Whether nearly all the caves of that size wrap again between its transition and a later fill.
bool recovers_before(double fill, const Transition& size) {
  constexpr double nearly_all = 0.9;
  return std::ranges::any_of(size.points, [&](const PercolationPoint& point) {
    return point.fill > size.wrapping->value + size.wrapping->error && point.fill < fill && point.wraps >= nearly_all;
  });
}

/// Small caves may blur the transition that the largest show, and so have none, or show a later one.
bool shows_same_transition(const Transition& size, const Transition& largest) {
  if (!size.wrapping || (largest.width && !size.width)) return false;
  return !recovers_before(size.wrapping->value, largest) && !recovers_before(largest.wrapping->value, size);
}

/// Sizes that are too small to lie on the line are dropped, and the error grows if the rest lie off it by more than
/// theirs. It also takes in the whole way from the largest size to the endless cave, since the law for that part is
/// only assumed.
Estimate from_sizes(std::span<Transition* const> sizes, Lattice lattice) {
  std::vector<Reading> all;
  for (const Transition* size : sizes) all.push_back({bias_of(size->side, lattice), *size->wrapping});
  std::span<const Reading> readings = all;
  while (readings.size() > 2 && fit_line(readings).chi_squared > chi_squared_99(readings.size() - 2))
    readings = readings.subspan(1);
  for (Transition* size : sizes.first(sizes.size() - readings.size())) size->used = false;
  const StraightLine line = fit_line(readings);
  // A few sizes say little about their own scatter, so it is pooled with what their errors foretell.
  constexpr double foretold = 3;
  const double scatter = (line.chi_squared + foretold) / (static_cast<double>(readings.size() - 2) + foretold);
  const double remainder = std::max(std::abs(line.slope.value) * readings.back().x, slow_remainder(sizes));
  return {line.intercept.value, joined_errors(line.intercept.error * std::sqrt(std::max(scatter, 1.0)), remainder)};
}

/// The error takes in how much the smallest size changes it. There is no nu if that error is as large as nu itself.
std::optional<Estimate> find_nu(std::span<Transition* const> sizes) {
  std::vector<Reading> readings;
  for (const Transition* size : sizes) {
    if (!size->width || size->width->value <= 0) continue;
    const auto [width, error] = *size->width;
    readings.push_back({std::log(static_cast<double>(size->side)), {std::log(width), error / width}});
  }
  if (readings.size() < 3) return std::nullopt;
  const Estimate slope = fit_line(readings).slope;
  const double bend = fit_line(std::span(readings).subspan(1)).slope.value - slope.value;
  const double exponent = -slope.value;
  const double least_exponent = exponent - joined_errors(slope.error, bend);
  if (least_exponent <= std::abs(exponent) / 2) return std::nullopt;
  return Estimate{1 / exponent, 1 / least_exponent - 1 / exponent};
}

}  // namespace

void extrapolate(PercolationThreshold& threshold) {
  const Transition& largest = threshold.sizes.back();
  if (!largest.wrapping) return;
  // Where walls or floor spread without end, one speck decides a cave. The transition then moves to a fill of 0 or 1 as
  // the caves grow, and never becomes narrow beside its distance from there.
  const double room = std::min(largest.wrapping->value, 1 - largest.wrapping->value);
  if (largest.abrupt || (threshold.stage.steps == settle && largest.width && largest.width->value > room)) return;

  std::vector<Transition*> sizes;
  for (Transition& size : threshold.sizes) {
    if (shows_same_transition(size, largest)) sizes.push_back(&size);
  }
  if (still_moves(sizes)) return;
  for (Transition* size : sizes) size->used = true;
  Estimate fill =
      sizes.size() == 1 ? from_one_size(largest, threshold.stage) : from_sizes(sizes, threshold.stage.rule.lattice);
  fill.value = std::clamp(fill.value, 0.0, 1.0);
  threshold.fill = fill;
  threshold.nu = find_nu(sizes);
}

}  // namespace doline
