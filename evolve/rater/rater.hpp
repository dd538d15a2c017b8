// Raters: straight-line code that gives every cell a number at once. docs/programs.md describes them.
#pragma once

#include "evolve/kind/program_kind.hpp"

namespace doline {

[[nodiscard]] const ProgramKind& rater_kind();

}  // namespace doline
