// The reference of all flags, as documents.
#pragma once

#include "cli/command_page.hpp"

namespace doline::cli {

/// The text of docs/flags.md.
[[nodiscard]] std::string markdown_manual(std::vector<CommandPage> pages);

/// doline(1), in roff.
[[nodiscard]] std::string man_page(std::vector<CommandPage> pages);

}  // namespace doline::cli
