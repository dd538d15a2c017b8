// The options of an evolution. docs/evolution.md describes what they do.
#pragma once

#include "evolve/option_data.hpp"
#include "evolve/program.hpp"

namespace doline {

[[nodiscard]] EvolutionOptions defaults_for(Kind players);

/// For classic programs with that kind of mutation.
[[nodiscard]] EvolutionOptions defaults_for(Mutations kind);

/// With every default made definite. Throws InputError if a field is out of range, or the run cannot fit in memory.
[[nodiscard]] EvolutionOptions resolved(EvolutionOptions options);

}  // namespace doline
