// From stored settings to the flags that give them again.
#pragma once

#include "kernels/base/setting.hpp"

namespace doline {

/// The words, each after a space, that give those settings their values in a shell.
[[nodiscard]] std::string flags_for(const Settings& settings, const Record& values);

}  // namespace doline
