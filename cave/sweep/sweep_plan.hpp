// What a sweep covers, as a numbered list of caves.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cave/sweep.hpp"
#include "kernels/grid/noise.hpp"

namespace doline {

/// Caves are numbered by size, then rule, steps, fill and sample.
struct SweepPlan {
  /// Throws InputError if a list is wrong, or the sweep is absurdly large.
  explicit SweepPlan(SweepOptions given);

  SweepOptions options;  ///< With its defaults filled in.
  std::vector<Extent> sizes;
  std::vector<Rule> rules;
  std::vector<std::int64_t> steps;
  std::vector<double> fills;  ///< Rising.

  [[nodiscard]] std::int64_t caves_per_curve() const { return std::ssize(fills) * options.samples; }
  [[nodiscard]] std::int64_t caves_per_size() const {
    return std::ssize(rules) * std::ssize(steps) * caves_per_curve();
  }
  [[nodiscard]] std::int64_t caves() const { return std::ssize(sizes) * caves_per_size(); }

  [[nodiscard]] CurveKey curve_of(std::int64_t cave) const;
  [[nodiscard]] std::int64_t sample_of(std::int64_t cave) const {
    return options.first_sample + cave % options.samples;
  }

  /// Its seed depends on the sweep's seed, the size and the sample alone, and is below 2^53.
  [[nodiscard]] Noise noise_of(std::int64_t cave) const;
  [[nodiscard]] Recipe recipe_of(std::int64_t cave) const;
};

}  // namespace doline
