// The plain way to play that speed targets refer to: one game at a time, with a `switch` for each instruction.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "evolve/instruction.hpp"

namespace doline::baseline {

/// On a board of at most 64 cells. Classic programs play by the default rules.
struct Contest {
  int width;
  int height;
  int line;
  int opening;
  bool raters;
};

/// Two games, as a `Pairing`.
struct Pair {
  const std::vector<Instruction>* programs[2];
  std::uint64_t key;
};

/// Returns the first programs' lead in each game.
std::vector<int> play(const Contest& contest, std::span<const Pair> pairs);

}  // namespace doline::baseline
