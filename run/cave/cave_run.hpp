// Carrying out a request for caves: streamed if they can be, else held and stepped, with checkpoints if asked.
#pragma once

#include "io/grid/formats.hpp"
#include "run/cave/cave_outputs.hpp"

namespace doline {

void run_cave(CaveRequest request, const CaveHooks& hooks, const Context& context);

/// Reads a snapshot, and refuses it unless its cells match its digest.
[[nodiscard]] StoredGrid read_verified_snapshot(const Hdf5Reader& file, Isa isa);

}  // namespace doline
