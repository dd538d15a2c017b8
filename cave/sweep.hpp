// Sweeps: which fills give a rule interesting caves? docs/sweeps.md has the meanings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cave/recipe.hpp"
#include "kernels/context.hpp"

namespace doline {

/// The lists hold text as it is written: single values, values with commas, and ranges FROM:TO:STEP. An empty one takes
/// its default.
struct SweepOptions {
  std::vector<std::string> rule{};
  std::string rules{};  ///< A named set: classic, threshold or all.
  std::vector<std::string> fill{};
  std::vector<std::string> size{};
  std::vector<std::string> steps{};
  Edge edge = Edge::wrap;
  std::int64_t samples = 32;
  std::int64_t first_sample = 0;
  double band_low = 0.25;
  double band_high = 0.80;
  double min_connected = 0;
  bool measure = false;
  int connectivity = 4;
  Seed seed = 0;
};

[[nodiscard]] Settings settings_of(SweepOptions& options);

/// One rule, size and number of steps, over all the fills.
struct CurveKey {
  Extent size;
  Stage stage;
};

/// The places in a cave's result. Without `measure` there are only the walls. The histogram takes all the rest.
enum SampleField : std::size_t {
  walls_field,
  regions_field,
  largest_field,
  islands_field,
  perimeter_field,
  spans_field,
  squares_field,
  histogram_field
};

struct Mean {
  double value = 0;
  double sd = 0;  ///< Of the samples; not a number if there is only one.
};

/// The samples of one fill.
struct CurvePoint {
  double fill = 0;
  Mean wall_share{};
  double interesting_share = 0;
  Mean connected{};             ///< The share of the floor in its largest region; 0 where there is no floor.
  std::vector<double> means{};  ///< Of each SampleField.
};

/// A fill, with half the width of its 95% interval.
struct Bound {
  double fill = 0;
  double error = 0;
};

/// A bound that is an end of the swept range has no error.
struct Interval {
  Bound low;
  Bound high;
};

struct Curve {
  CurveKey key{};
  std::vector<CurvePoint> points{};
  std::vector<Interval> intervals{};
  std::optional<Bound> percolation{};
};

/// A curve for each size, rule and number of steps, in that order. Throws InputError if a list is wrong.
[[nodiscard]] std::vector<Curve> sweep(const SweepOptions& options, const Context& context = {});

}  // namespace doline
