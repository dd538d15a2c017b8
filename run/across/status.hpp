// How far an evolution or a study has come, by its checkpoints. Nothing here writes.
#pragma once

#include "evolve/population/evolution.hpp"
#include "io/base/json.hpp"

namespace doline {

struct RunStatus {
  std::string name;  ///< Its folder within a study's, or else empty.
  Progress progress;
  double rate = 0;  ///< Generations a second between its last two checkpoints; 0 if that is not known.
  std::int64_t matches = 0;
  LatestGauge gauge{};
  bool finished = false;
};

struct Status {
  bool running = false;  ///< A process holds the folder.
  bool finished = false;
  std::vector<RunStatus> runs{};
};

/// Throws InputError unless the folder is that of an evolution or a study.
[[nodiscard]] Status status_of(const Path& folder);

/// An evolution's fields are at the top, and a study's runs in the list `runs`.
void write_status(JsonWriter& json, const Status& status);

}  // namespace doline
