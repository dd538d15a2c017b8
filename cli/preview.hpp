// A cave in the terminal.
#pragma once

#include <memory>

#include "cli/console.hpp"
#include "io/grid/grid_file.hpp"

namespace doline::cli {

/// A writer that draws as much of the cave's top left as the terminal has room for, or null if standard output is not
/// one.
[[nodiscard]] std::unique_ptr<GridWriter> open_preview(Extent size, Console& console);

}  // namespace doline::cli
