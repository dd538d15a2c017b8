// One thread's part of a sweep, by each method.
#pragma once

#include <optional>

#include "cave/regions/critical.hpp"
#include "cave/regions/level_measurer.hpp"
#include "cave/sweep/batch.hpp"
#include "cave/sweep/methods.hpp"

namespace doline {

/// Writes what `measure` adds to a cave's row.
void put_measures(const Measures& measures, const RowLayout& layout, std::span<std::int64_t> row);

/// What a thread keeps from task to task, for caves of one size.
class Workspace {
 public:
  /// The plan and the scale must outlive it.
  Workspace(const SweepPlan& plan, Extent size, const FillScale& scale, LevelBands bands, Isa isa)
      : plan_(plan), size_(size), scale_(scale), bands_(bands), isa_(isa) {}

  // The curves are in order. Each of these writes the rows of one curve after those of another.

  /// A row for each fill of the scale. A cave's row is the sum of those of its bands.
  void sweep_levels(std::span<const std::int64_t> curves, std::int64_t sample, std::int64_t band,
                    std::span<std::int64_t> rows);

  /// `caves` count from a curve's first, and are at most `lanes`.
  void sweep_batch(std::span<const std::int64_t> curves, Slice caves, std::span<std::int64_t> rows);

  void sweep_held(std::span<const std::int64_t> curves, std::int64_t cave, std::span<std::int64_t> rows,
                  const Context& context) const;
  void sweep_single(std::int64_t curve, std::int64_t cave, std::span<std::int64_t> row, const Context& context) const;

  /// The rows must be all 0 beforehand.
  void find_critical(std::int64_t curve, Slice samples, std::span<std::int64_t> rows, const Context& context);

 private:
  void report(const BitGrid& cave, std::span<std::int64_t> row) const;
  void put_activity(std::int64_t changed, std::span<std::int64_t> row) const;
  void try_fills(Recipe recipe, std::span<std::int64_t> row, const Context& context);

  const SweepPlan& plan_;
  Extent size_;
  const FillScale& scale_;
  LevelBands bands_;
  Isa isa_;
  std::optional<LevelField> field_;
  std::optional<LevelMeasurer> measurer_;
  std::optional<CaveBatch> batch_;
  std::optional<CriticalFinder> finder_;
  std::optional<Percolation> percolation_;
};

}  // namespace doline
