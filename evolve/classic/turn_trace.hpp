// A classic program's turn, told call by call.
#pragma once

#include <string>

#include "evolve/classic/machine.hpp"
#include "evolve/table/game_geometry.hpp"

namespace doline {

/// `run_turn`, which also adds its calls and its registers to the account.
[[nodiscard]] Turn run_traced_turn(const ClassicCode& program, Machine& machine, WideView view, std::string& trace);

}  // namespace doline
