// Charts are the Python package's work. This finds a Python and has it fill temporary files, which are then published
// like any other output.
#pragma once

#include <string>
#include <vector>

namespace doline::cli {

/// `options` are those of python/doline/_plot.py. Returns its exit status; if that is not 0, it has said why. Throws
/// Error if there is no Python.
[[nodiscard]] int draw_charts(const std::vector<std::string>& paths, const std::vector<std::string>& outputs,
                              const std::vector<std::string>& options = {});

}  // namespace doline::cli
