// A user's own measure of each cave of a sweep.
#pragma once

#include <functional>
#include <optional>

#include "cave/sweep/sweep_plan.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

using Observation = std::vector<std::pair<std::string, double>>;

/// It is called for each cave in order, on the thread that runs the sweep. It throws Interrupted to stop the sweep.
using Observe = std::function<Observation(const BitGrid& cave)>;

/// The sweep's methods keep no cells, so each cave is made again for the function.
class Observer {
 public:
  explicit Observer(Observe observe) : observe_(std::move(observe)) {}

  [[nodiscard]] explicit operator bool() const { return static_cast<bool>(observe_); }

  /// Observes the first cave, to learn the names of the figures. Throws InputError if one cannot be used.
  [[nodiscard]] std::vector<std::string> names(const SweepPlan& plan, const Context& context);

  /// Appends that cave's figures to its row. Throws InputError unless they have the plan's names.
  void add_to_row(const SweepPlan& plan, std::int64_t cave, std::vector<std::int64_t>& row, const Context& context);

 private:
  Observe observe_;
  std::optional<Observation> first_;  ///< So that no cave is observed twice.
};

}  // namespace doline
