// A sweep's rows, for tests.
#pragma once

#include "cave/sweep/sweep_rows.hpp"
#include "tests/support/testing.hpp"

namespace doline {

inline std::vector<std::int64_t> rows_of(const SweepPlan& plan, Slice rows, Isa isa = best_isa()) {
  std::vector<std::int64_t> entries;
  sweep_rows(plan, rows, [&](SweepRow row) { entries.insert(entries.end(), row.begin(), row.end()); }, {.isa = isa});
  return entries;
}

}  // namespace doline
