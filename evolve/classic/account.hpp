// A classic program's turn, told call by call.
#pragma once

#include <string>

#include "evolve/classic/machine.hpp"
#include "evolve/table/ground.hpp"

namespace doline {

/// `run_turn`, which also adds its calls and its registers to the account.
[[nodiscard]] Turn run_turn_aloud(const ClassicCode& program, Machine& machine, WideView view, std::string& account);

}  // namespace doline
