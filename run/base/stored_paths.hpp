// The paths among a run's settings. A checkpoint stores them as absolute paths, together with the place of its own
// folder, so that they can follow that folder when it is copied or moved.
#pragma once

#include "io/base/output_file.hpp"
#include "kernels/values.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key log{"log"};
inline constexpr Key tileset{"tileset"};
}  // namespace key

/// The name under which a checkpoint stores the place of its folder.
inline constexpr std::string_view saved_in_name = "saved_in";

/// Absolute, and with any links among its folders followed. "" and "-" stay as they are.
[[nodiscard]] std::string absolute_path(const std::string& path);

/// The settings as a checkpoint stores them. `folder` is the run's, or empty if it has no lasting place.
[[nodiscard]] Record with_absolute_paths(Record settings, const Path& folder);

/// The stored settings of the run that is now in `folder`. Each path lies from there as it lay from the folder in which
/// it was saved. An input that did not come along keeps its path.
[[nodiscard]] Record with_paths_following(Record stored, const Path& folder);

/// Throws InputError, asking for `output`, if following the folder would be a guess or might replace a file that is
/// not this run's.
void require_outputs_can_follow(const Record& stored, const Path& folder);

}  // namespace doline
