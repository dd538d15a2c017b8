#include "run/game/worth_run.hpp"

#include <algorithm>

#include "io/base/output_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/spared_files.hpp"

namespace doline {
namespace {

/// About a second's work in all, on a board of any size.
std::int64_t games_for(const Game& game, const Program& program) {
  const std::int64_t length = std::ssize(units_of(program));
  // A unit of several instructions runs at once, and burns its fuel in no time.
  const bool in_units = length < std::ssize(program.code);
  const std::int64_t turn = std::max({game.cells(), 32, in_units ? 0 : program.rules.fuel / 8});
  return 2 *
         std::clamp<std::int64_t>(
             (std::int64_t{1} << 34) / (game.cells() * turn * length * std::max<std::int64_t>(length, 32)), 1, 5000);
}

}  // namespace

Settings settings_of(WorthRequest& request) {
  return request.setup.settings() +
         Settings{
             integer_setting(
                 "games", request.games, {"auto", usual_worth_games}, 0, 100'000'000,
                 "The games to play with each instruction removed, to measure what it is worth; auto is up to 10000 "
                 "for a program's file, and none for a run. 0 also leaves out whether a run is improving"),
             path_setting(key::against, "PLAYER", request.against,
                          "The opponent in the games that measure each instruction")
                 .by_default("the whole program"),
             path_setting(key::output, "FILE.txt", request.output,
                          "Write the program without the instructions that are worth nothing"),
             switch_setting("ancestry", request.ancestry,
                            "Show the line of descent of a run's champion. `games` then measures each ancestor")
                 .instead_of({key::against, key::output}, "that setting is for measuring a program's instructions")};
}

WorthOutcome run_worth(const std::string& player, WorthRequest request, const Context& context) {
  if (!request.output.empty()) {
    require_extension(request.output, {".txt"});
    require_writable(request.output);
    require_spared({request.output}, {request.setup.arena_file(), input_of(key::against, request.against)});
  }
  request.setup.follow(player, context);
  if (!request.against.empty()) request.setup.follow(request.against, context);
  const Referee referee(request.setup.game(request.given, context), context);
  const Game& game = referee.game();
  const Player whole = request.setup.player(player, game, request.given, context);
  if (!whole.is_program()) refuse("{} is not a program, so it has no instructions to measure", player);
  request.setup.require_rules_used(request.given);
  const Player opponent = request.against.empty() ? whole : load_player(request.against, game, context);
  const std::int64_t games = request.games > 0 ? request.games : games_for(game, whole.program());
  const Appraiser appraiser(referee, whole.program(), opponent, games, context);
  WorthOutcome outcome{game, games, whole.program(), appraiser.each_worth(),
                       skills_against_random(referee, whole, games, 0, context)};
  if (request.output.empty()) return outcome;
  const Program& reduced = outcome.reduced.emplace(appraiser.reduced(outcome.worths));
  outcome.cost = appraiser.fresh_worth(reduced);
  write_file(request.output, to_string(reduced));
  return outcome;
}

}  // namespace doline
