// What a sweep covers, as a numbered list of rows of results.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cave/settings/lattice_settings.hpp"
#include "cave/sweep.hpp"
#include "kernels/exec/communicator.hpp"
#include "kernels/grid/noise.hpp"

namespace doline {

/// What the options say of the lattice.
[[nodiscard]] LatticeChoice lattice_choice_of(const SweepOptions& options);

/// The places in a cave's row. Its counts come first, as in SampleField, and only those go into the sweep's digest. The
/// entries from `first_real` on hold the bits of doubles.
struct RowLayout {
  std::size_t counts = 1;
  std::optional<std::size_t> period{};
  std::size_t first_real = 1;
  std::optional<std::size_t> radii{};  ///< The mean region, and after it the correlation length.
  std::optional<std::size_t> activity{};
  std::size_t first_observed = 1;  ///< A Block makes only the entries before it.
};

/// A curve is a size, a rule and a number of steps, and they are numbered in that order. Caves are numbered by curve,
/// fill and sample, and each has a row. With `threshold`, a critical row for each curve and sample comes before them.
struct SweepPlan {
  /// Throws InputError if a list is wrong, or the sweep is absurdly large.
  explicit SweepPlan(SweepOptions given);

  SweepOptions options;  ///< With its defaults filled in.
  std::vector<Extent> sizes;
  std::vector<Rule> rules;
  std::vector<std::int64_t> steps;  ///< Rising, but for `settle`, which is last.
  std::vector<Stage> stages;        ///< Of a recipe that is not plain. It then has one rule and one number of steps.
  std::vector<double> fills;        ///< Rising.
  std::int64_t samples = 0;         ///< At each fill. A threshold may have more: `options.samples`.
  bool all_monotone = true;
  RowLayout layout;

  [[nodiscard]] Lattice lattice() const { return rules.front().lattice; }
  [[nodiscard]] Extent size_with_side(std::int64_t side) const { return {side, side, lattice().is_3d() ? side : 0}; }

  [[nodiscard]] std::int64_t curves_per_size() const { return std::ssize(rules) * std::ssize(steps); }
  [[nodiscard]] std::int64_t curves() const { return std::ssize(sizes) * curves_per_size(); }
  [[nodiscard]] std::int64_t caves_per_curve() const { return std::ssize(fills) * samples; }
  [[nodiscard]] std::int64_t caves_per_size() const { return curves_per_size() * caves_per_curve(); }
  [[nodiscard]] std::int64_t caves() const { return curves() * caves_per_curve(); }
  [[nodiscard]] std::int64_t critical_rows() const { return options.threshold ? curves() * options.samples : 0; }
  [[nodiscard]] std::int64_t rows() const { return critical_rows() + caves(); }

  /// The rows of one kind and one size, in order.
  [[nodiscard]] std::vector<Slice> sections() const;

  /// Whether version 1 of the file formats can hold it.
  [[nodiscard]] bool is_basic() const { return !options.threshold && stages.empty() && steps.back() != settle; }

  [[nodiscard]] Extent size_of(std::int64_t curve) const {
    return sizes[static_cast<std::size_t>(curve / curves_per_size())];
  }
  [[nodiscard]] CurveKey key_of(std::int64_t curve) const;

  /// With no fill or seed yet.
  [[nodiscard]] Recipe recipe_of_curve(std::int64_t curve) const;

  /// It depends on the sweep's seed, the size and the sample alone, and is below 2^53. Samples count from this sweep's
  /// first.
  [[nodiscard]] Seed seed_of(Extent size, std::int64_t sample) const;

  [[nodiscard]] std::int64_t sample_of(std::int64_t cave) const { return options.first_sample + cave % samples; }
  [[nodiscard]] Noise noise_of(std::int64_t cave) const;
  [[nodiscard]] Recipe recipe_of(std::int64_t cave) const;
};

/// The names of the entries in a cave's row.
[[nodiscard]] std::vector<std::string> sample_fields(const SweepPlan& plan);

/// And in a critical row. For a monotone rule the first three are the levels of `CriticalFinder`, and any others 0.
/// For another rule, each three hold a bit for each of 64 fills: whether the floor percolates there in that way.
[[nodiscard]] std::vector<std::string> critical_fields(const SweepPlan& plan);

/// What finding one sample's critical fills takes.
[[nodiscard]] double critical_bytes(Extent size);

}  // namespace doline
