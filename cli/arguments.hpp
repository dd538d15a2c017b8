// From the command line and a config file to settings.
#pragma once

#include <optional>

#include "cli/command.hpp"

namespace doline::cli {

/// Sets the command's settings and the common ones. Returns nothing if help was asked for. Throws InputError.
[[nodiscard]] std::optional<Call> read_arguments(Command& command, CommonOptions& common,
                                                 std::vector<std::string> words,
                                                 const std::vector<std::string>& all_commands);

/// "did you mean X?" if a choice is close to the word, else `otherwise`.
[[nodiscard]] std::string suggestion(std::string_view word, const std::vector<std::string>& choices,
                                     std::string_view otherwise);

}  // namespace doline::cli
