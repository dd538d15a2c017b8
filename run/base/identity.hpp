// Which run a file belongs to. A run draws a `run_id` when it starts, and writes it into each checkpoint and segment.
// Stored runs that have none are told apart by their settings. python/doline/_files.py has the same rules.
#pragma once

#include "io/base/hdf5.hpp"

namespace doline {

/// Under this name a run's files list the settings that have been changed on its way.
inline constexpr std::string_view steered_name = "steered";

/// The `run_id` and the settings of a checkpoint's run. It is empty for a file that is no checkpoint.
[[nodiscard]] Record identity_of(const Hdf5Reader& checkpoint);

/// How the run of a file with those facts differs, as "its `seed` is 2, not 1"; or nothing if it may be the same.
[[nodiscard]] std::string how_foreign(const Record& facts, const Record& identity);

/// Throws Unsupported if it differs: the file is not damaged, so it is never set aside or written over.
void require_same_run(const Record& facts, const Record& identity);

}  // namespace doline
