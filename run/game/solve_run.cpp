#include "run/game/solve_run.hpp"

#include "evolve/solve/solver.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

Settings settings_of(SolveRequest& request) {
  return without(request.setup.settings(), {key::opening}) +
         Settings{path_setting("player", "PLAYER", request.player,
                               "Find this player's least margin over all replies and all its tie-breaks")};
}

SolveOutcome run_solve(SolveRequest request, const Context& context) {
  if (!request.player.empty()) request.setup.follow(request.player, context);
  const Game game = request.setup.game(request.given, context);
  if (game.draw_arena) refuse("`arena=cave` is a new board each time; give solve one arena as a file");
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
