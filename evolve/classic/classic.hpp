// Classic programs: a small machine that calls `size`, `look` and `place`. docs/programs.md describes them.
#pragma once

#include "evolve/kind/program_kind.hpp"

namespace doline {

[[nodiscard]] const ProgramKind& classic_kind();

}  // namespace doline
