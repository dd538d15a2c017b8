// One of several equal parts of a sweep, for a job array.
#pragma once

#include "cave/sweep/sweep_plan.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key shard{"shard"};
}  // namespace key

/// It has the same slice of each of the sweep's sections, and numbers its rows from 0 in the sweep's order.
struct Shard {
  std::int64_t number = 1;  ///< From 1.
  std::int64_t count = 1;
  bool wanted = false;  ///< Whether the user asked for a shard, if only the one of one.

  [[nodiscard]] Slice slice(Slice section) const;
  [[nodiscard]] std::int64_t rows(const SweepPlan& plan) const;
  [[nodiscard]] std::int64_t critical_rows(const SweepPlan& plan) const;

  /// By the sweep's numbers, its rows from that one to the end of their slice.
  [[nodiscard]] Slice rest_of_slice(const SweepPlan& plan, std::int64_t row) const;
};

[[nodiscard]] Setting shard_setting(Shard& shard);
[[nodiscard]] std::string to_string(const Shard& shard);

}  // namespace doline
