// From the command line and a config file to settings.
#pragma once

#include <optional>

#include "cli/command.hpp"
#include "settings/layers.hpp"

namespace doline::cli {

/// Sets the command's settings and the common ones. Returns nothing if help was asked for. Throws InputError.
[[nodiscard]] std::optional<Call> read_arguments(Command& command, CommonOptions& common,
                                                 std::vector<std::string> words,
                                                 const std::vector<std::string>& all_commands);

}  // namespace doline::cli
