#include "run/game/match_run.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "evolve/play/outside.hpp"
#include "evolve/play/trace.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/mix.hpp"
#include "run/base/machine_settings.hpp"
#include "run/base/spared_files.hpp"
#include "run/game/game_picture.hpp"
#include "run/game/match_page.hpp"

namespace doline {
namespace {

/// If it throws, the table keeps the games that were completed. A player from outside gets its positions in a fixed
/// order, and `take` gets its games, since it might not play them so again.
void add_matches(RoundRobin& table, const Referee& referee, std::span<const Player> players, std::int64_t games,
                 Seed first_seed, const Context& context, const std::function<void(const GameRecord&)>& take,
                 Recording recording = {}) {
  for (std::size_t a = 0; a < players.size(); ++a) {
    for (std::size_t b = a + 1; b < players.size(); ++b) {
      context.stop_if_cancelled();
      const bool outside = is_outside(players[a]) || is_outside(players[b]);
      const Seed seed = seed_of_match(first_seed, table.matches.size());
      MatchResult completed;
      recording.completed = &completed;
      const auto play = [&] {
        if (outside) return record_match(referee, players[a], players[b], games, seed, take, context, recording);
        if (recording.ends)
          return play_match_until(referee, players[a], players[b], games, seed, recording.ends, context);
        return play_match(referee, players[a], players[b], games, seed, context);
      };
      try {
        table.matches.push_back({a, b, play()});
      } catch (const Error&) {
        if (completed.games() > 0) table.matches.push_back({a, b, completed});
        throw;
      }
    }
  }
}

constexpr Key games_key{"games"};
constexpr Key openings_key{"openings"};

/// Unless `games` is given. Two players who are 1 Elo apart are told apart long before.
constexpr std::int64_t most_games_of_test = 10'000'000;

Sprt parse_sprt(std::string_view text) {
  constexpr double most_elo = 1000;
  const std::vector<std::string_view> parts = split(text, ':');
  std::array<double, 2> elo{NAN, NAN};
  for (std::size_t i = 0; i < 2 && parts.size() == 2; ++i) {
    const std::string_view part = trim(parts[i]);
    if (std::from_chars(part.begin(), part.end(), elo.at(i)).ptr != part.end()) elo.at(i) = NAN;
  }
  if (elo[0] >= -most_elo && elo[0] < elo[1] && elo[1] <= most_elo) return {elo[0], elo[1]};
  refuse("{} is not a lower and a higher Elo difference within ±{}, such as 0:20", in_quotes(text), most_elo);
}

Setting sprt_setting(std::optional<Sprt>& test) {
  return {"sprt",
          ValueType::text,
          "ELO0:ELO1",
          "Stop as soon as a sequential test (SPRT) decides whether A leads B by ELO0 or by ELO1",
          [&](std::string_view text) { test = parse_sprt(text); },
          [&] { return test ? Value(fmt::format("{}:{}", test->lower_elo, test->upper_elo)) : Value(); }};
}

/// With the request's openings, if it has any. Those set the board, and the usual number of games.
std::unique_ptr<const Referee> referee_for(MatchRequest& request, const Context& context) {
  if (request.openings.empty())
    return std::make_unique<const Referee>(request.setup.game(request.given, context), context);
  const std::vector<NumberedPosition> positions = read_positions(request.openings);
  request.setup.use_board_of(positions.front().board, request.given);
  const Game game = request.setup.game(request.given, context);
  if (game.draw_arena)
    refuse("`openings` need one fixed board, but `arena=cave` makes a new board for each pair of games");
  std::vector<Moves> openings;
  openings.reserve(positions.size());
  for (const NumberedPosition& position : positions) {
    const std::string place = fmt::format("{}: the position from line {}", request.openings, position.line);
    openings.push_back(blame(place, [&] { return moves_leading_to(position.board, game); }));
  }
  if (!request.given.contains(games_key)) request.games = 2 * std::ssize(openings);
  return std::make_unique<const Referee>(game, context, std::move(openings));
}

}  // namespace

std::string MatchOutcome::openings_text() const {
  return referee->opening_of(0) != nullptr ? "given openings" : fmt::format("opening {}", game().opening);
}

Seed seed_of_match(Seed first, std::size_t number) {
  constexpr int spare_bits = 11;  // So that a reader of JSON keeps it exact as a double.
  return number == 0 ? first : draw(first, number) >> spare_bits;
}

const MatchResult& RoundRobin::between(std::size_t one, std::size_t other) const {
  const auto [a, b] = std::minmax(one, other);
  const std::size_t of_earlier_players = a * players - a * (a + 1) / 2;
  return matches.at(of_earlier_players + (b - a - 1)).result;
}

double RoundRobin::score(std::size_t player, std::size_t opponent) const {
  if (player == opponent) return 0.5;
  const double of_earlier = between(player, opponent).score();
  return player < opponent ? of_earlier : 1 - of_earlier;
}

double RoundRobin::error(std::size_t player, std::size_t opponent) const {
  return player == opponent ? 0 : between(player, opponent).error();
}

double RoundRobin::mean_score(std::size_t player) const {
  double mean = 0;
  for (std::size_t opponent = 0; opponent < players; ++opponent) {
    if (opponent != player) mean += score(player, opponent) / static_cast<double>(players - 1);
  }
  return mean;
}

RoundRobin play_round_robin(const Referee& referee, std::span<const Player> players, std::int64_t games, Seed seed,
                            const Context& context) {
  RoundRobin table{players.size()};
  add_matches(table, referee, players, games, seed, context, [](const GameRecord&) {});
  return table;
}

Settings settings_of(MatchRequest& request) {
  return request.setup.settings() +
         Settings{integer_setting(games_key, request.games, 1, max_match_games,
                                  "The games between each pair of players, who take turns to move first")
                      .by_default("1000; a pair for each of the `openings`; with `sprt`, up to 1e7")
                      .common(),
                  sprt_setting(request.sprt),
                  path_setting(openings_key, "FILE", request.openings,
                               "Start each pair of games from the next position in this file")
                      .instead_of({key::opening}, "its positions take the place of random marks"),
                  switch_setting("moves", request.moves, "List the moves of every game"),
                  seed_setting(request.seed),
                  output_setting(request.outputs,
                                 "Show the first game as a .png of its turns or a .gif, or the first 100 as an .html "
                                 "page, with the mover's cell ratings as a heat map. May repeat")} +
         settings_of(request.engines);
}

void MatchOutcome::replay(std::int64_t games, const std::function<void(const GameRecord&)>& take,
                          const Context& context) const {
  games = std::min(games, table.between(0, 1).games());
  if (kept.empty()) record_match(*referee, players[0], players[1], games, seed, take, context.only_cancelling());
  std::for_each_n(kept.begin(), std::min(games, std::ssize(kept)), take);
}

std::array<Skills, 2> MatchOutcome::skills(const Context& context) const {
  std::array<Skills, 2> both{};
  const std::int64_t games = std::min(table.between(0, 1).games(), games_for_skills(*referee, players[0], players[1]));
  replay(
      games, [&](const GameRecord& record) { add_game(both, record, game()); }, failure ? context.silent() : context);
  return both;
}

void MatchOutcome::trace(const std::function<void(std::string_view)>& write, const Context& context) const {
  const auto tell = [&](const GameRecord& record) { trace_game(*referee, players[0], players[1], record, write); };
  replay(1, tell, context);
}

MatchOutcome run_match(MatchRequest request, const Context& context) {
  if (request.players.size() < 2) refuse("a match needs two players");
  if (request.moves && request.players.size() > 2) refuse("`moves` needs exactly two players");
  if (request.sprt && request.players.size() > 2) refuse("`sprt` needs exactly two players");
  if (!request.outputs.empty() && request.players.size() > 2) refuse("`output` needs exactly two players");
  for (const std::string& output : request.outputs) {
    require_extension(output, {".png", ".gif", ".html"});
    require_writable(output);
  }
  require_spared(request.outputs, {request.setup.arena_file(), input_of(openings_key, request.openings)});
  request.held.merge(engine_players(request.engines, request.players));
  for (const std::string& name : request.players) {
    const auto held = request.held.find(name);
    held != request.held.end() ? request.setup.follow(name, held->second) : request.setup.follow(name, context);
  }
  std::unique_ptr<const Referee> referee = referee_for(request, context);
  // An engine may keep state from game to game, so it is copied only when that is asked for.
  Recording recording{
      .tables = !request.engines.engines.empty() && request.given.contains(key::threads) ? thread_count() : 1};
  if (const std::optional<Sprt> test = request.sprt) {
    if (!request.given.contains(games_key)) request.games = most_games_of_test;
    recording.ends = [test](const MatchResult& so_far) { return test->decision(so_far.pairs) != Sprt::Decision::none; };
  }
  std::vector<Player> players;
  players.reserve(request.players.size());
  for (const std::string& name : request.players)
    players.push_back(request.setup.player(name, referee->game(), request.given, context));
  request.setup.require_rules_used(request.given);
  std::vector<GameRecord> kept;
  const auto keep = [&](const GameRecord& game) {
    if (players.size() == 2 && (std::ssize(kept) < games_on_page(referee->game()) || request.moves))
      kept.push_back(game);
  };
  RoundRobin table{players.size()};
  std::exception_ptr failure;
  try {
    add_matches(table, *referee, players, request.games, request.seed, context, keep, recording);
  } catch (const Error&) {
    if (table.matches.empty()) throw;
    failure = std::current_exception();
  }
  // The failure may be an interruption, which must not stop the games from being written.
  const Uninterrupted whole(failure != nullptr);
  const Context writing = failure ? context.silent() : context;

  const auto title = [&](std::size_t player) {
    const bool is_text = request.players[player].find('\n') != std::string::npos;
    return is_text ? fmt::format("player {}", player + 1) : request.players[player];
  };
  for (const auto& [a, b, result] : table.matches) {
    if (!result.repetitive) continue;
    context.warn(
        phrase("{} against {}: every pair was the same two games, so more games add no information; raise `opening`",
               title(a), title(b)));
  }
  MatchOutcome outcome{std::move(referee), std::move(players), request.seed, std::move(table), std::move(kept), failure,
                       request.games};
  for (const std::string& output : request.outputs) {
    const auto draw_game = [&](const GameRecord& game) {
      write_game_picture(output, *outcome.referee, outcome.players[0], outcome.players[1], game);
    };
    if (extension_of(output) == ".html") {
      write_file(output, match_page(outcome, {title(0), title(1)}, writing));
    } else {
      outcome.replay(1, draw_game, writing);
    }
  }
  return outcome;
}

}  // namespace doline
