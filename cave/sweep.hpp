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
  std::vector<std::string> stage{};  ///< As `parse_stage` reads them, in place of `rule`, `rules` and `steps`.
  std::int64_t max_steps = 10'000;   ///< Where `settle` gives up.
  bool threshold = false;            ///< For the command and Python. C++ calls `find_thresholds`.
  /// These two, a size with a depth, and a rule's notation choose the one lattice of all its caves.
  std::optional<Neighborhood> neighborhood{};
  int radius = 0;  ///< 0 leaves it open.
  int max_period = usual_max_period;
  bool activity = false;  ///< Also the share of the cells that changed in the last step.
  // These two are for stored runs. Leave them as they are.
  bool radii = true;                    ///< Whether `measure` includes `mean_region` and `correlation_length`.
  std::vector<std::string> observed{};  ///< The names of the figures that a Python function adds.
};

/// One rule, size and number of steps, over all the fills.
struct CurveKey {
  Extent size;
  Stage stage;                  ///< Of a longer recipe, its first rule and all its steps.
  std::vector<Stage> stages{};  ///< Of a longer recipe only.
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

/// Over the samples that have the figure. Either is not a number if there are too few.
struct Average {
  double mean = 0;
  double standard_error = 0;
};

/// The samples of one fill.
struct CurvePoint {
  double fill = 0;
  Mean wall_share{};
  double interesting_share = 0;
  Mean connected{};                 ///< The share of the floor in its largest region; 0 where there is no floor.
  std::vector<double> means{};      ///< Of each SampleField.
  std::vector<Average> averages{};  ///< Of each of its curve's `figures`.
};

/// A fill, with half the width of its 95% interval.
struct Bound {
  double fill = 0;
  double error = 0;
};

/// A bound that is an end of the swept range has an error of 0, unless the mean there may lie outside the band.
struct Interval {
  Bound low;
  Bound high;
};

struct Curve {
  CurveKey key{};
  std::vector<CurvePoint> points{};
  std::vector<Interval> intervals{};
  std::optional<Bound> percolation{};
  std::vector<std::string> figures{};  ///< As the CSV's columns name them: `wall_share`, `mean_region` and so on.
  /// With `activity` and `settle`, what most of its caves do: "dies", "freezes", "cycles" or "boils".
  std::string behavior{};
};

/// A curve for each size, rule and number of steps, in that order. Throws InputError if a list is wrong.
[[nodiscard]] std::vector<Curve> sweep(const SweepOptions& options, const Context& context = {});

/// A figure, with half the width of its 95% interval.
struct Estimate {
  double value = 0;
  double error = 0;
};

/// The highest fills at which one sample's floor wraps round the torus each way, and spans it from left to right.
struct CriticalFills {
  double wraps_x = 0;
  double wraps_y = 0;
  double spans = 0;
};

/// The shares of the samples whose floor wraps a given way, and spans.
struct PercolationPoint {
  double fill = 0;
  double wraps = 0;
  double spans = 0;
};

/// How the floor stops percolating in the caves of one size. A figure is missing if the swept fills do not reach it.
struct Transition {
  std::int64_t side = 0;
  std::optional<Estimate> wrapping{};  ///< The fill at which as many wrap as do at an endless cave's threshold.
  std::optional<Estimate> spanning{};  ///< The fill at which half span.
  std::optional<Estimate> width{};     ///< From the fill at which 90% wrap to that at which 10% do.
  bool abrupt = false;  ///< A cave stops wrapping both ways at once, as when one speck grows over all of it.
  bool used = false;    ///< In the extrapolation.
  std::vector<PercolationPoint> points{};
  std::vector<CriticalFills> samples{};  ///< Of a monotone rule.
};

/// Where the floor of an endless cave stops percolating, under one rule and number of steps.
struct PercolationThreshold {
  Stage stage{};  ///< These two are as in CurveKey.
  std::vector<Stage> stages{};
  bool monotone = false;            ///< If not, it is tried at the swept fills, and at more where they are too coarse.
  std::optional<Estimate> fill{};   ///< Its error includes the extrapolation. Missing if there is no threshold.
  std::optional<Estimate> nu{};     ///< A transition's width goes as side^(-1/nu). Missing unless three sizes fix it.
  std::vector<Transition> sizes{};  ///< Smallest first.

  /// The caves have a transition, but it moves as they grow, and these sizes show no limit.
  [[nodiscard]] bool drifts() const { return !fill && !sizes.empty() && sizes.back().wrapping; }
};

/// One for each rule and number of steps, in that order. Throws InputError unless the caves are tori with equal sides,
/// with at least two samples.
[[nodiscard]] std::vector<PercolationThreshold> find_thresholds(SweepOptions options, const Context& context = {});

}  // namespace doline
