// The settings that each Python function takes, from which scripts/python_api.py writes its signature and docstring.
#pragma once

#include <string>

#include "settings/types.hpp"

namespace doline::python {

[[nodiscard]] Settings measure_settings(Edge& edge, int& connectivity);

/// An object with a list of settings for each function.
[[nodiscard]] std::string declarations_json();

}  // namespace doline::python
