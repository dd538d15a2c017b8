// Matches under a referee, and the records of their games.
#pragma once

#include "evolve/match.hpp"
#include "evolve/play/referee.hpp"

namespace doline {

/// As `play_match` of a game, for many matches under one set of rules.
[[nodiscard]] MatchResult play_match(const Referee& referee, const Player& a, const Player& b, std::int64_t games,
                                     Seed seed, const Context& context = {});

/// Is asked after each pair, in order, and ends the match by returning true.
using MatchEnd = std::function<bool(const MatchResult&)>;

/// The same games, of which those after the end do not count.
[[nodiscard]] MatchResult play_match_until(const Referee& referee, const Player& a, const Player& b, std::int64_t games,
                                           Seed seed, const MatchEnd& ends, const Context& context);

struct GameRecord {
  int first;  ///< 0 if `a` began, and so is x.
  Board start;
  Moves moves;
  std::array<int, 2> points;  ///< Of `a` and of `b`.
  int opening = 0;            ///< The first moves, which were not the players' own.
};

struct Recording {
  MatchResult* completed = nullptr;  ///< If the match throws, it gets the result of the games that were handed over.
  int tables = 1;                    ///< Games at once. Each table after the first has its own copy of any engine.
  MatchEnd ends{};
};

/// Plays the same games as `play_match`, and hands each to `take`, in order and on the calling thread.
MatchResult record_match(const Referee& referee, const Player& a, const Player& b, std::int64_t games, Seed seed,
                         const std::function<void(const GameRecord&)>& take, const Context& context = {},
                         const Recording& recording = {});

}  // namespace doline
