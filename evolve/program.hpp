// Programs that play the game, and their text.
#pragma once

#include <string>
#include <string_view>

#include "evolve/program_data.hpp"

namespace doline {

/// Throws InputError unless the program is one that `parse_program` could return. Any such program is safe to run.
void check(const Program& program);

/// Throws InputError, naming the line and the cause.
[[nodiscard]] Program parse_program(std::string_view text);

[[nodiscard]] std::string to_string(Kind kind);
[[nodiscard]] std::string to_string(Kind kind, const Instruction& instruction);
[[nodiscard]] std::string to_string(const Program& program);

/// A rater without the instructions that cannot affect its rating. A classic program is returned as it is, since each
/// of its instructions burns fuel.
[[nodiscard]] Program without_dead_code(const Program& program);

}  // namespace doline
