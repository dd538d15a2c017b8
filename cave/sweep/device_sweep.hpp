// One task of a sweep on a device. All its caves, under all its rules, are one stack, and a launch steps them all.
#pragma once

#include <map>

#include "cave/step/levels.hpp"
#include "cave/sweep/sweep_plan.hpp"

namespace doline {

/// The device counts the walls. For any other measure the caves come back, and the CPU labels them.
class DeviceSweep {
 public:
  /// The curves are in order, and none settles. It writes the rows of one curve after those of another.
  DeviceSweep(const SweepPlan& plan, std::span<const std::int64_t> curves, std::span<std::int64_t> rows,
              const Context& context);

  /// `caves` count from a curve's first.
  void on_bits(Slice caves) const;

  /// A curve's rows are by fill and then by sample. The scale is that of those fills.
  void on_levels(Slice samples, Slice fills, const FillScale& scale) const;

 private:
  /// Of a curve whose caves are ready.
  struct Ready {
    std::int64_t rule;             ///< Its place among the task's rules.
    std::span<std::int64_t> rows;  ///< All of its own.
  };

  template <class Rules, class Stack, class Step, class Look>
  void step_through(const Stack& noise, Step step, Look look) const;

  const SweepPlan& plan_;
  const Context& context_;
  Extent size_;
  std::vector<Rule> rules_;
  std::map<std::int64_t, std::vector<Ready>> by_steps_;
};

}  // namespace doline
