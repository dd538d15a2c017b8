// How often a player completes its own lines and blocks the opponent's. It is only ever reported: selection never sees
// it.
#pragma once

#include "evolve/play/matches.hpp"
#include "settings/record.hpp"

namespace doline {

/// Counts the turns in which a player could have made such a move.
struct Skill {
  std::int64_t turns = 0;
  std::int64_t taken = 0;
  double by_chance = 0;  ///< The turns in which a random move would have been one.

  /// These are NaN if there was no such turn.
  [[nodiscard]] double share() const { return static_cast<double>(taken) / static_cast<double>(turns); }
  [[nodiscard]] double chance() const { return by_chance / static_cast<double>(turns); }
};

struct Skills {
  Skill completes;  ///< It takes a cell that completes a line of its own.
  Skill blocks;     ///< It takes a cell at which the opponent would complete one.
};

/// Adds the turns after the opening, for the match's first player and its second.
void add_game(std::array<Skills, 2>& skills, const GameRecord& record, const Game& game);

/// So many games between these players take a moment on one thread: from 2 to 2000.
[[nodiscard]] std::int64_t games_for_skills(const Referee& referee, const Player& a, const Player& b);

/// Of `player`, in up to that many games against `random`.
[[nodiscard]] Skills skills_against_random(const Referee& referee, const Player& player, std::int64_t games, Seed seed,
                                           const Context& context);

/// `completes`, `completes_by_chance`, `blocks` and `blocks_by_chance`, where it had the choice.
[[nodiscard]] Record record_of(const Skills& skills);

/// As "completes 91% of its lines (by chance 24%) and blocks 83% of threats (by chance 28%)", or nothing if it never
/// had the choice. It takes what `record_of` gives.
[[nodiscard]] std::string skills_text(const Record& skills);

}  // namespace doline
