// What a file or a run holds, how it was made, and whether it is intact.
#pragma once

#include "io/base/output_file.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/context.hpp"

namespace doline {

/// Reads all of it. Throws InputError if nothing can be read. A run with damage that it can survive has `intact` false,
/// and the causes in `damaged`. A run may be inspected while it runs.
[[nodiscard]] Record inspect(const Path& path, const Context& context);

}  // namespace doline
