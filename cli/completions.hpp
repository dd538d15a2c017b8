// Scripts with which shells complete commands, flags, the words that a flag takes, and file names.
#pragma once

#include "cli/command_page.hpp"

namespace doline::cli {

[[nodiscard]] std::string bash_completions(const std::vector<CommandPage>& pages);

/// It works both when sourced and as the file `_doline` in a folder of `$fpath`.
[[nodiscard]] std::string zsh_completions(const std::vector<CommandPage>& pages);

[[nodiscard]] std::string fish_completions(const std::vector<CommandPage>& pages);

}  // namespace doline::cli
