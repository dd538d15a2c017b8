// What each instruction of a program is worth, found by playing without it.
#pragma once

#include "evolve/kind/program_kind.hpp"
#include "evolve/play/referee.hpp"

namespace doline {

/// A loss of score, with half the width of its 95% interval.
struct Worth {
  double loss = 0;
  double error = 0;
};

/// What is weighed as one: each part that has a summary, and each other instruction.
[[nodiscard]] std::vector<ProgramPart> units_of(const Program& program);

/// Its summary, or its one instruction.
[[nodiscard]] std::string unit_text(const Program& program, const ProgramPart& unit);

/// Plays a program and its reduced forms against one opponent, all from the same openings.
class Appraiser {
 public:
  /// The referee and the context must outlive it. `games` are rounded up to pairs.
  Appraiser(const Referee& referee, Program program, const Player& opponent, std::int64_t games,
            const Context& context);

  /// Of each of its units, when it alone is left out. The only one of a program is worth its whole score.
  [[nodiscard]] std::vector<Worth> each_worth() const;

  /// Tries the units that may be worth nothing, cheapest first. Each goes if, with those before it, it still
  /// costs no more than noise and a hundredth: two that can stand in for each other cannot both go.
  [[nodiscard]] Program reduced(const std::vector<Worth>& worths) const;

  /// Of what another program lacks, from openings that played no part in choosing it.
  [[nodiscard]] Worth fresh_worth(const Program& other) const;

 private:
  using Halves = std::vector<std::int8_t>;  ///< For each pair of games, the half points won.

  [[nodiscard]] Halves play(const Program& program, std::int64_t round) const;

  const Referee& referee_;
  const Context& context_;
  Program program_;
  std::vector<ProgramPart> units_;
  std::int64_t pairs_;
  Player opponent_;
};

}  // namespace doline
