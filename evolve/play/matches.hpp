// Matches under a referee, and the records of their games.
#pragma once

#include "evolve/match.hpp"
#include "evolve/play/referee.hpp"

namespace doline {

/// As `play_match` of a game, for many matches under one set of rules.
[[nodiscard]] MatchResult play_match(const Referee& referee, const Player& a, const Player& b, std::int64_t games,
                                     Seed seed, const Context& context = {});

struct GameRecord {
  int first;  ///< 0 if `a` began, and so is x.
  Board start;
  Moves moves;
  std::array<int, 2> points;  ///< Of `a` and of `b`.
};

/// Plays the same games as `play_match`, in order and on the calling thread, and hands each to `take`. If it throws,
/// `completed` has the result of the games that were handed over.
MatchResult record_match(const Referee& referee, const Player& a, const Player& b, std::int64_t games, Seed seed,
                         const std::function<void(const GameRecord&)>& take, const Context& context = {},
                         MatchResult* completed = nullptr);

}  // namespace doline
