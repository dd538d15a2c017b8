// The yardstick for games: a plain `switch` interpreter, one game at a time, on boards of up to 64 cells.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "evolve/instruction.hpp"

namespace doline::baseline {

struct Contest {
  int width;
  int height;
  int line;
  int opening;
  bool raters;
  std::array<std::vector<Instruction>, 2> programs;
};

/// The first program's wins, draws and losses.
std::array<std::int64_t, 3> play(const Contest& contest, int games);

}  // namespace doline::baseline
