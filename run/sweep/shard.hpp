// One of several equal parts of a sweep, for a job array.
#pragma once

#include "cave/sweep/sweep_plan.hpp"
#include "kernels/base/setting.hpp"

namespace doline {

/// It has the same slice of each size's caves, and numbers them from 0 in the sweep's order.
struct Shard {
  std::int64_t number = 1;  ///< From 1.
  std::int64_t count = 1;
  bool wanted = false;  ///< Whether the user asked for a shard, if only the one of one.

  [[nodiscard]] std::int64_t caves_per_size(const SweepPlan& plan) const {
    return edge(plan, number) - edge(plan, number - 1);
  }
  [[nodiscard]] std::int64_t caves(const SweepPlan& plan) const {
    return std::ssize(plan.sizes) * caves_per_size(plan);
  }

  /// The sweep's number for one of the shard's caves.
  [[nodiscard]] std::int64_t in_sweep(const SweepPlan& plan, std::int64_t cave) const {
    return cave / caves_per_size(plan) * plan.caves_per_size() + edge(plan, number - 1) + cave % caves_per_size(plan);
  }

 private:
  [[nodiscard]] std::int64_t edge(const SweepPlan& plan, std::int64_t before) const {
    return plan.caves_per_size() / count * before + plan.caves_per_size() % count * before / count;
  }
};

[[nodiscard]] Setting shard_setting(Shard& shard);
[[nodiscard]] std::string to_string(const Shard& shard);

}  // namespace doline
