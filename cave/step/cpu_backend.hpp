// The back end that uses the CPU's vector instructions and threads.
#pragma once

#include "cave/step/backend.hpp"

namespace doline {

/// It steps in one of these ways:
///
///   a few steps from noise       block by block in the L2 cache      bands.hpp
///   any number, of a held grid   in passes of tiles                  tile_stepper.hpp
///   ...that has nearly settled   only its active patches             active_patches.hpp
///   with pins or a watcher       a step at a time                    single_stepper.hpp
[[nodiscard]] const Backend& cpu_backend(Isa isa);

}  // namespace doline
