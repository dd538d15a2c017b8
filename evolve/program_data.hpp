// A program as plain data. program.hpp reads, checks and prints it.
#pragma once

#include <optional>
#include <vector>

#include "evolve/game.hpp"
#include "evolve/instruction.hpp"

namespace doline {

enum class Kind { classic, rater, net };

inline constexpr int max_program_length = 4096;

struct Program {
  Kind kind = Kind::classic;
  std::vector<Instruction> code{};  ///< From 1 to `max_program_length` instructions.
  ClassicRules rules{};
  std::optional<Game> game{};  ///< That it was bred for, if it says. It can play any other.

  /// Equal programs play alike, whatever games they name.
  friend bool operator==(const Program& a, const Program& b) {
    return a.kind == b.kind && a.code == b.code && a.rules == b.rules;
  }
};

}  // namespace doline
