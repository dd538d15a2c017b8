// What the subcommands that play the game share.
#pragma once

#include "cli/command.hpp"
#include "evolve/referee.hpp"

namespace doline::cli {

class GameFlags {
 public:
  explicit GameFlags(int opening = usual_opening) { game_.opening = opening; }

  [[nodiscard]] Settings settings();

  /// With its arena set up and its opening definite.
  [[nodiscard]] Game game(const Call& call) const;

  /// A classic program plays by its own rules, except for those that the flags give.
  [[nodiscard]] Player player(const std::string& name, const Game& game, const Call& call, const Console& console);

 private:
  Game game_;
  std::string arena_;
  ClassicRules rules_;
};

/// The key "moves": each `[x, y]`, or null for a pass.
void write_moves(JsonWriter& json, const Board& board, const Moves& moves);

}  // namespace doline::cli
