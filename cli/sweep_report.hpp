// What `sweep` and `merge` print.
#pragma once

#include "cli/console.hpp"
#include "run/sweep/sweep_outputs.hpp"

namespace doline::cli {

/// Calls `run`, which writes `outputs`, and prints the table or the JSON. What is printed waits on disk until the sweep
/// is whole, so that a failure leaves no half of a JSON object.
void report_sweep(Console& console, const std::vector<std::string>& outputs,
                  const std::function<SweepOutcome(const SweepHooks&)>& run);

}  // namespace doline::cli
