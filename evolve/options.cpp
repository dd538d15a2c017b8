#include "evolve/options.hpp"

#include <algorithm>

#include "evolve/play/kinds.hpp"
#include "evolve/population/evolution_settings.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

EvolutionOptions defaults_for(Kind players) { return kind_of(players).defaults(); }

EvolutionOptions defaults_for(Mutations kind) { return kind == Mutations::point ? point_scheme() : EvolutionOptions(); }

EvolutionOptions resolved(EvolutionOptions options) {
  check_ranges(settings_of(options));
  options.game = resolved(options.game);
  const PlayerKind& kind = kind_of(options.players);
  kind.resolve(options);
  for (const PlayerKind* other : player_kinds()) {
    if (other != &kind) other->leave_unused(options);
  }
  const int open = common_board(options.game).count(Mark::empty);
  if (options.length_penalty == usual_length_penalty) options.length_penalty = options.game.cells() < 49 ? 0 : 30;
  if (options.min_fill == 0) options.min_fill = (open + 1) / 2;
  if (options.min_fill > open)
    refuse("`min_fill={}` is more than the board's {}", options.min_fill, counted(open, "open cell"));
  if (options.hall_games % 2 != 0)
    refuse("`hall_games={}` is odd, but games are played in pairs; give an even number", options.hall_games);
  if (options.spar_games % 2 != 0 || options.spar_games < 0)
    refuse("`spar`: {} games is odd, but games are played in pairs; give an even number", options.spar_games);
  if (options.games_per_generation() == 0) refuse("`rounds=0` leaves no games to play; add `spar` or `hall_games`");
  if (options.max_games > 0 && options.max_games < options.games_per_generation()) {
    refuse("`max_games={}` is less than one generation's {}", options.max_games, options.games_per_generation());
  }
  if (options.target.opponent != Target::Opponent::none && options.gauge_games == 0)
    refuse("`target` is tested at each gauge, but `gauge_games=0` turns gauges off");
  const double players = static_cast<double>(options.islands) * options.population;
  require_memory(
      players * (kind.bytes_each(options) + 10.0 * (options.rounds + options.hall_games + options.spar_games)),
      "this evolution", marked("use a smaller `population`, or fewer `rounds`"));
  return options;
}

}  // namespace doline
