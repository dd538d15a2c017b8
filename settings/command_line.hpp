// From stored settings to the flags that give them again.
#pragma once

#include "settings/setting.hpp"

namespace doline {

/// `--max-steps`.
[[nodiscard]] std::string flag_of(std::string_view name);

/// The words, each after a space, that give those settings their values in a shell.
[[nodiscard]] std::string flags_for(const Settings& settings, const Record& values);

}  // namespace doline
