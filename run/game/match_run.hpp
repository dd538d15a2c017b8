// Matches between two players, and round robins among more.
#pragma once

#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "evolve/play/matches.hpp"
#include "evolve/play/referee.hpp"
#include "evolve/play/skills.hpp"
#include "evolve/play/sprt.hpp"
#include "run/game/engine.hpp"
#include "run/game/game_setup.hpp"

namespace doline {

/// A match between each two players, of whom the earlier one is `a`.
struct RoundRobin {
  struct Match {
    std::size_t a;
    std::size_t b;
    MatchResult result;
  };

  std::size_t players = 0;
  std::vector<Match> matches{};  ///< By `a`, and then by `b`.

  /// Of one player against another, in either order.
  [[nodiscard]] double score(std::size_t player, std::size_t opponent) const;
  [[nodiscard]] double error(std::size_t player, std::size_t opponent) const;

  /// Against all the others.
  [[nodiscard]] double mean_score(std::size_t player) const;

  /// From the earlier one's side.
  [[nodiscard]] const MatchResult& between(std::size_t one, std::size_t other) const;
};

/// Of a round robin's match, by its place in `matches`. Shared openings would tie the matches' luck together, which the
/// errors of the ratings do not allow for.
[[nodiscard]] Seed seed_of_match(Seed first, std::size_t number);

/// Every match has that many games.
[[nodiscard]] RoundRobin play_round_robin(const Referee& referee, std::span<const Player> players, std::int64_t games,
                                          Seed seed, const Context& context);

struct MatchRequest {
  GameRequest setup{};
  std::map<std::string, Player> held{};  ///< Players that the caller has already, by the names that it gives them.
  std::int64_t games = 1000;
  bool moves = false;
  Seed seed = 0;
  std::vector<std::string> players{};  ///< As `load_player` takes them.
  Given given{};
  std::vector<std::string> outputs{};  ///< Pictures of the first game, and pages.
  EngineRequest engines{};
  std::string openings{};  ///< A file of positions.
  std::optional<Sprt> sprt{};
};

[[nodiscard]] Settings settings_of(MatchRequest& request);

struct MatchOutcome {
  std::unique_ptr<const Referee> referee;
  std::vector<Player> players;
  Seed seed;
  RoundRobin table;
  std::vector<GameRecord> kept{};  ///< With a player from outside: the first games, or all if their moves are wanted.

  /// The Error that ended the games early, for the caller to throw once it has reported them. The table then has only
  /// the matches with a completed game, of which the last may be short.
  std::exception_ptr failure{};

  std::int64_t games_wanted = 0;  ///< Of each match, unless a test or a failure ends it sooner.

  [[nodiscard]] const Game& game() const { return referee->game(); }

  /// As "opening 4".
  [[nodiscard]] std::string openings_text() const;

  /// Whether its passes, refusals and fuel are worth telling.
  [[nodiscard]] bool may_pass(std::size_t player) const { return referee->code_of(players.at(player)).remembers; }

  /// Plays the first games of the first match again, so that their moves need never be held.
  void replay(std::int64_t games, const std::function<void(const GameRecord&)>& take, const Context& context) const;

  /// Of the first two players, in some of their first games.
  [[nodiscard]] std::array<Skills, 2> skills(const Context& context) const;

  /// Tells its first game turn by turn.
  void trace(const std::function<void(std::string_view)>& write, const Context& context) const;
};

/// Warns of each match whose games only repeat. Throws InputError if a setting or a player is wrong.
/// An Error after a completed game, such as that of an engine that dies, is returned as the `failure`.
[[nodiscard]] MatchOutcome run_match(MatchRequest request, const Context& context);

}  // namespace doline
