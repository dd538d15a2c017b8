// A sweep's results in files. Each writer takes them as they come. docs/files.md gives the layouts.
#pragma once

#include <memory>

#include "cave/sweep/curves.hpp"
#include "io/base/json.hpp"
#include "io/base/table.hpp"

namespace doline {

inline constexpr Format sweep_format{"doline.sweep", 3};

/// Version 2 adds stages, settling and thresholds, and version 3 other lattices and columns beyond the counts. A sweep
/// is written as the first that holds it.
[[nodiscard]] inline Format version_for(const SweepPlan& plan, Format format) {
  const bool only_counts = plan.layout.first_observed == plan.layout.counts && plan.options.observed.empty();
  return {format.name, !plan.lattice().is_classic() || !only_counts ? 3 : plan.is_basic() ? 1 : 2};
}

class SweepWriter {
 public:
  virtual ~SweepWriter() = default;

  /// Each critical row in order, and after the last the thresholds. These come before any cave.
  virtual void add_critical(SweepRow /*row*/) {}
  virtual void add_thresholds(const std::vector<PercolationThreshold>& /*thresholds*/) {}

  /// Each cave's result, in order.
  virtual void add_cave(Row /*result*/) {}

  /// After the curve's last cave.
  virtual void add_curve(const Curve& /*curve*/) {}
  virtual void publish() = 0;
};

/// `.json`, `.csv`, `.h5`, or `.png` and `.html`, which show caves. Throws InputError for any other.
[[nodiscard]] std::string sweep_extension(const Path& path);

// The plan must outlive a writer. These throw InputError if the file cannot be written.
[[nodiscard]] std::unique_ptr<SweepWriter> open_sweep_json(const Path& path, const SweepPlan& plan);
[[nodiscard]] std::unique_ptr<SweepWriter> open_sweep_csv(const Path& path, const SweepPlan& plan);
[[nodiscard]] std::unique_ptr<SweepWriter> open_sweep_results(const Path& path, const SweepPlan& plan);

/// About how large that file will be. Throws InputError if it is of no such kind.
[[nodiscard]] double sweep_file_bytes(const Path& path, const SweepPlan& plan);

/// The settings, as every file of the sweep stores them.
[[nodiscard]] Record sweep_facts(const SweepPlan& plan);
[[nodiscard]] std::vector<Column> result_columns(const SweepPlan& plan);
[[nodiscard]] std::vector<Column> critical_columns(const SweepPlan& plan);

/// The JSON object's fields before its list `rules`, and one item of that list.
void write_sweep_head(JsonWriter& json, const SweepPlan& plan);
void write_curve(JsonWriter& json, const SweepPlan& plan, const Curve& curve);

/// The list `thresholds`.
void write_thresholds(JsonWriter& json, const std::vector<PercolationThreshold>& thresholds);

/// The rule in B/S form, or the stages of a longer recipe.
[[nodiscard]] std::string recipe_name(Rule rule, const std::vector<Stage>& stages);

/// A number, or "settle".
[[nodiscard]] Value steps_value(const Stage& stage);

/// Reads every dataset of a `.h5` of results. Throws InputError if one is damaged.
void verify_sweep_results(const Hdf5Reader& file);

/// "3,4" for a threshold rule, else the B/S form.
[[nodiscard]] std::string short_name(Rule rule);

}  // namespace doline
