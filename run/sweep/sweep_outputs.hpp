// From a sweep's results, in order, to its curves, files and digest.
#pragma once

#include "cave/sweep/thresholds.hpp"
#include "io/sweep/sweep_file.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {

struct SweepOutcome {
  SweepPlan plan;
  std::string digest;  ///< Of every row in order: a cave's counts, or all of a critical row.
  std::vector<PercolationThreshold> thresholds{};
};

/// How a caller takes part. The functions may be empty.
struct SweepHooks {
  std::function<void(const SweepPlan&, const Curve&)> curve{};
  std::function<void(Row)> cave{};
  ThresholdBuilder::Samples critical_fills = ThresholdBuilder::Samples::dropped;
  /// Reports the result once the files are written. If it fails, the sweep is saved.
  std::function<void(const SweepOutcome&)> deliver{};
};

[[nodiscard]] Setting sweep_output_setting(std::vector<std::string>& outputs);

class SweepOutputs {
 public:
  /// The plan, hooks and context must outlive it. Throws InputError if a file cannot be written.
  SweepOutputs(const SweepPlan& plan, const std::vector<std::string>& paths, const SweepHooks& hooks,
               const Context& context);
  SweepOutputs(const SweepOutputs&) = delete;
  SweepOutputs& operator=(const SweepOutputs&) = delete;

  void add(Row result);

  /// The same, for results that were stored. It throws Interrupted if the work is cancelled.
  void add_stored(Row result);

  /// Throws Interrupted if the work was cancelled before the thresholds were found.
  [[nodiscard]] SweepOutcome publish();

 private:
  void add_critical(SweepRow row);

  const SweepPlan& plan_;
  const SweepHooks& hooks_;
  const Context& context_;
  std::vector<std::unique_ptr<SweepWriter>> writers_;
  CurveBuilder curves_;
  ThresholdBuilder builder_;
  std::vector<PercolationThreshold> thresholds_;
  std::int64_t critical_left_;
  Digest digest_;
  std::int64_t stored_ = 0;
  bool interrupted_ = false;  ///< While it found the thresholds.
};

}  // namespace doline
