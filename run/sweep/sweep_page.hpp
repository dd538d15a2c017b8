// A sweep's .html, for which it makes some of the caves again.
#pragma once

#include "io/sweep/sweep_file.hpp"

namespace doline {

/// The plan and the context must outlive it. Throws InputError if the sweep is too large, or the file cannot be
/// written.
[[nodiscard]] std::unique_ptr<SweepWriter> open_sweep_page(const Path& path, const SweepPlan& plan,
                                                           const Context& context);

}  // namespace doline
