// Changing the settings of an evolution between two generations.
#pragma once

#include "evolve/population/evolution.hpp"

namespace doline {

/// Makes the state go on with those options, which differ from its own only in steerable settings and in when it ends.
/// A smaller population loses its last members, and a larger one gains children of its best. Throws InputError, and
/// leaves the state as it was, if the options do not suit it.
void steer(Evolution& state, const EvolutionOptions& options);

/// Why no run can change that setting of an evolution, and what to do instead.
[[nodiscard]] std::string why_fixed(const Setting& setting);

}  // namespace doline
