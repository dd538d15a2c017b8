// What a cave starts from, if not from noise alone: its input, and its mask.
#pragma once

#include "cave/step/backend.hpp"
#include "run/cave/cave_outputs.hpp"
#include "run/cave/saved_cave.hpp"

namespace doline {

/// Reads the input, and takes from it what the request leaves open. An .h5 that takes no steps is only opened, as
/// `saved`, and the state's grid is then empty.
[[nodiscard]] CaveState read_input(CaveRequest& request, std::optional<SavedCave>& saved, const CaveHooks& hooks,
                                   const Context& context);

/// Reads any mask, stamps and fill map, from the hooks or from their files.
[[nodiscard]] CaveMaterials read_materials(CaveRequest& request, const CaveHooks& hooks, const Context& context);

/// Where a file's facts put an endless pattern of that size. Only a checkpoint has a box of its own.
[[nodiscard]] Endless endless_of(const Record& facts, Extent size);

}  // namespace doline
