// Files that no output may replace: what the job reads, and what a run keeps in its folder.
#pragma once

#include <string>
#include <vector>

#include "settings/key.hpp"

namespace doline {

struct NamedInput {
  std::string role;  ///< As a message names it: "the `mask`".
  std::string path;  ///< "-" is standard input. It need not be a file.
};

/// The file that a setting names. A player's `@DEPTH` is left off.
[[nodiscard]] NamedInput input_of(Key setting, const std::string& path);

/// Throws InputError if an output is one of the inputs, by any name or link, or is a checkpoint or a segment of a run.
void require_spared(const std::vector<std::string>& outputs, const std::vector<NamedInput>& inputs = {});

}  // namespace doline
