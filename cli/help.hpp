// The text of --help, made from the declarations of the settings.
#pragma once

#include "cli/command.hpp"

namespace doline::cli {

[[nodiscard]] std::string overview(const std::vector<std::unique_ptr<Command>>& commands);

/// The command's settings must still be at their defaults.
[[nodiscard]] std::string help_for(Command& command);

}  // namespace doline::cli
