// From what a cave's file stores to the command that makes the cave again.
#pragma once

#include <string>

#include "kernels/values.hpp"
#include "settings/record.hpp"

namespace doline {

/// Throws InputError if the facts have no size.
[[nodiscard]] std::string cave_command_line(Record facts);

}  // namespace doline
