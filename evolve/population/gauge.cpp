#include "evolve/population/gauge.hpp"

#include <algorithm>

#include "evolve/play/matches.hpp"
#include "evolve/play/skills.hpp"
#include "evolve/population/playoff.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

/// A play-off stops growing at two million games, which is little beside this many.
constexpr std::int64_t most_games_between_gauges = 50'000'000;

/// The first of 1, 2, 3, 5, 10, 20, 30, 50, 100... that is not below the number.
std::int64_t round_number_from(std::int64_t number) {
  for (std::int64_t power = 1;; power *= 10) {
    for (const std::int64_t digit : {1, 2, 3, 5}) {
      if (digit * power >= number) return digit * power;
    }
  }
}

/// A game takes about this long, in any unit.
std::int64_t game_cost(const Game& game) { return std::int64_t{game.cells()} * game.cells(); }

}  // namespace

bool is_gauged(const EvolutionOptions& options, std::int64_t generation) {
  if (options.gauge_games == 0) return false;
  if (options.gauge_every != usual_gauges) return generation == 1 || generation % options.gauge_every == 0;
  const std::int64_t stride = round_number_from(divide_up(most_games_between_gauges, options.games_per_generation()));
  if (generation >= stride) return generation % stride == 0;
  const std::int64_t games = playoff_games(options, generation) + 2 * gauge_games(options, generation);
  const bool takes_a_moment = games * game_cost(options.game) <= 1 << 24;
  return generation == round_number_from(generation) &&
         (takes_a_moment || 25 * games <= generation * options.games_per_generation());
}

std::int64_t gauge_games(const EvolutionOptions& options, std::int64_t generation) {
  if (options.gauge_games != usual_gauges) return options.gauge_games;
  const std::int64_t least_pairs = std::clamp<std::int64_t>((1 << 19) / game_cost(options.game), 2, 100);
  return 2 * std::clamp<std::int64_t>(generation * options.games_per_generation() / 1000, least_pairs, 1000);
}

Gauge take_gauge(const Evolution& state, const Referee& referee, const Context& context) {
  const EvolutionOptions& options = state.options;
  const std::int64_t games = gauge_games(options, state.generation);
  if (games == 0) return {};
  const Seed seed = random_bits(options.seed, Purpose::gauge, {state.generation})[0];
  const Player champion = state.best_player();
  const auto against = [&](const char* name) {
    const Player opponent = as_met_in(state, Player::built_in(name, options.game).value());
    return play_match(referee, champion, opponent, games, seed, context);
  };
  const MatchResult random = against("random");
  const MatchResult greedy = against("greedy");
  const Skills skills = skills_against_random(referee, champion, 2 * divide_up(games, 8), seed, context);
  return {games, random.score(), greedy.score(), random.error(), greedy.error(), record_of(skills)};
}

}  // namespace doline
