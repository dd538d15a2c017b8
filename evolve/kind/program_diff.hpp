// What has changed between two programs, for a person to read.
#pragma once

#include <string>
#include <vector>

#include "evolve/kind/program_kind.hpp"

namespace doline {

/// The lines that have gone, after "- ", and those that are new, after "+ ", in order. A part with a summary is one
/// line, and code that has no effect is left out. A jump that has only moved with its target has not changed.
[[nodiscard]] std::vector<std::string> program_diff(const ProgramKind& kind, const Program& before,
                                                    const Program& after);

}  // namespace doline
