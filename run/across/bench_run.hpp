// Timing the workloads, and comparing two such timings.
#pragma once

#include "io/base/bench_file.hpp"
#include "kernels/context.hpp"

namespace doline {

/// On one thread and on more, up to the caller's. All take turns for about that long, and each rate is the mean of its
/// turns. On a device it times only the work that runs there, with all the threads.
[[nodiscard]] BenchReport run_bench(double seconds, const Context& context);

struct RateChange {
  std::string name;
  std::int64_t threads;
  double ratio;      ///< Of the new rate to the old.
  bool significant;  ///< It is beyond the spreads of both.
};

/// For each workload and thread count that both have.
[[nodiscard]] std::vector<RateChange> compare_rates(const BenchReport& old, const BenchReport& now);

}  // namespace doline
