// A sweep's .png, for which it makes some of the caves again.
#pragma once

#include "io/sweep/sweep_file.hpp"

namespace doline {

/// The plan and the context must outlive it. Throws InputError if the file cannot be written.
[[nodiscard]] std::unique_ptr<SweepWriter> open_sweep_sheet(const Path& path, const SweepPlan& plan,
                                                            const Context& context);

}  // namespace doline
