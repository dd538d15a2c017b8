#include "run/game/solve_run.hpp"

#include <algorithm>
#include "evolve/solve/solver.hpp"
#include "io/game/match_json.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

namespace {

constexpr Key player_key{"player"};

SolveOutcome solve_position(SolveRequest request, const Context& context) {
  const std::vector<NumberedPosition> positions = read_positions(request.position);
  if (positions.size() > 1) refuse("{}: has {} positions; solve takes one", request.position, positions.size());
  const Board& position = positions.front().board;
  request.setup.use_board_of(position, request.given);
  SolveOutcome outcome{.game = request.setup.game(request.given, context), .position = position};
  if (outcome.game.draw_arena) refuse("`position` has its own rock; leave `arena` out");
  request.setup.require_rules_used(request.given);
  blame(request.position, [&] { return moves_leading_to(position, outcome.game); });
  outcome.moves = solve_moves(position, mover_in(position), outcome.game, context);
  outcome.value = std::ranges::max(outcome.moves, {}, [](const auto& move) { return move[1]; })[1];
  return outcome;
}

}  // namespace

Mark mover_in(const Board& position) { return position.count(Mark::x) > position.count(Mark::o) ? Mark::o : Mark::x; }

std::vector<std::array<int, 2>> solve_moves(const Board& position, Mark mover, const Game& game,
                                            const Context& context) {
  const CellSets sets(position, mover);
  return Solver(geometry_of(game)).move_values({sets.mine[0], sets.theirs[0], sets.empty[0]}, context);
}

void write_solution(JsonWriter& json, const SolveOutcome& outcome) {
  Game rules = outcome.game;
  json.values(store(without(settings_of(rules), {key::opening})));
  const Board board = rules.empty_board();
  if (outcome.value) json.value("value", std::int64_t{*outcome.value});
  if (outcome.position) {
    json.value("mover", std::string(1, letter_of(mover_in(*outcome.position)))).list("moves");
    for (const auto [cell, value] : outcome.moves) {
      const Point place = board.place_of(cell);
      json.object().values({{"move", std::vector{place.x, place.y}}, {"value", std::int64_t{value}}}).end();
    }
    json.end();
  }
  if (outcome.worst.empty()) return;
  json.value("worst_margin", std::vector<std::int64_t>{outcome.worst[0].margin, outcome.worst[1].margin})
      .list("records");
  for (std::size_t seat = 0; seat < 2; ++seat) {
    write_moves(json.object().value("first", seat == 0 ? "A" : "B"), board, outcome.worst.at(seat).moves);
    json.value("margin", std::int64_t{outcome.worst.at(seat).margin}).end();
  }
  json.end();
}

Settings settings_of(SolveRequest& request) {
  return without(request.setup.settings(), {key::opening}) +
         Settings{path_setting("position", "FILE", request.position, "Find the value of each move in this position")
                      .instead_of({player_key}, "the worst case covers whole games from the empty board"),
                  path_setting(player_key, "PLAYER", request.player,
                               "Find this player's worst result over all replies and all its tie-breaks")};
}

SolveOutcome run_solve(SolveRequest request, const Context& context) {
  if (!request.position.empty()) return solve_position(std::move(request), context);
  if (!request.player.empty()) request.setup.follow(request.player, context);
  const Game game = request.setup.game(request.given, context);
  if (game.draw_arena) refuse("`arena=cave` makes a new board each time; give solve a single arena as a file");
  if (request.player.empty()) {
    const GameGeometry geometry = geometry_of(game);
    request.setup.require_rules_used(request.given);
    return {game, Solver(geometry).value({0, 0, geometry.open}, context)};
  }
  const Referee referee(game, context);
  const Player player = request.setup.player(request.player, game, request.given, context);
  request.setup.require_rules_used(request.given);
  return {game, std::nullopt, {worst_case(referee, player, 0, context), worst_case(referee, player, 1, context)}};
}

}  // namespace doline
