// Files that no output may replace: what the job reads, and what a run keeps in its folder.
#pragma once

#include <string>
#include <vector>

#include "kernels/values.hpp"

namespace doline {

struct NamedInput {
  std::string role;  ///< As a sentence names it: "the `mask`".
  std::string path;  ///< "-" is standard input. It need not be a file.
};

/// The files that those settings name, among these values. A player's `@DEPTH` is left off.
[[nodiscard]] std::vector<NamedInput> inputs_named(const Record& values, const std::vector<std::string>& settings);

/// Throws InputError if an output is one of the inputs, by any name or link, or is a checkpoint or a segment of a run.
void require_spared(const std::vector<std::string>& outputs, const std::vector<NamedInput>& inputs = {});

}  // namespace doline
