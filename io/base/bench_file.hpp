// What `doline bench --json` prints, and reads again to compare. docs/performance.md has the fields.
#pragma once

#include <string>
#include <vector>

#include "io/base/json.hpp"

namespace doline {

/// A rate and a spread for each of the report's thread counts.
struct WorkloadRates {
  std::string name{};
  std::string unit{};
  std::vector<double> rates{};
  std::vector<double> spreads{};  ///< As shares of the rates. They read as 0 from a report that has none.
};

struct BenchReport {
  Record about{};  ///< The signature, and what ran when and on what.
  std::vector<std::int64_t> thread_counts{};
  std::vector<WorkloadRates> workloads{};
};

/// Into an object that is open.
void write_bench(JsonWriter& json, const BenchReport& report);

/// Throws InputError.
[[nodiscard]] BenchReport parse_bench(std::string_view text);

}  // namespace doline
