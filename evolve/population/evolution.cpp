#include "evolve/population/evolution.hpp"

#include "evolve/play/built_in.hpp"
#include "evolve/play/kinds.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/grid/digest.hpp"
#include "settings/types.hpp"

namespace doline {

void add_founder(Evolution& state, Player player) {
  const std::int64_t id = std::int64_t{state.options.islands} * state.options.population - state.vacancies();
  state.islands[static_cast<std::size_t>(id % state.options.islands)].members.push_back(
      {.player = std::move(player), .id = id, .founder = id});
}

std::int64_t Evolution::vacancies() const {
  std::int64_t places = 0;
  for (const Island& island : islands) places += options.population - std::ssize(island.members);
  return places;
}

Player Evolution::best_player() const {
  if (islands.front().members.empty()) refuse("has no program yet, since none has passed the filters");
  const PlayerKind& kind = kind_of(options.players);
  if (fittest) return Player(kind.archived(fittest->player.policy())).with_game(options.game);
  if (!champion && !ladder.empty()) return ladder.back().individual.player.with_game(options.game);
  const Player& best = champion ? *champion : leader_of(islands).player;
  return Player(kind.pruned(best.policy())).with_game(options.game);
}

std::string Evolution::digest() const {
  Digest sum;
  sum.add(generation);
  for (const Island& island : islands) {
    for (const Individual& member : island.members) sum.add(member.player.policy().fingerprint).add(member.score);
  }
  return sum.text();
}

Evolution start_evolution(const EvolutionOptions& options, const std::vector<Program>& given, const Player& sparring) {
  Evolution state{resolved(options), sparring};
  state.islands.resize(static_cast<std::size_t>(options.islands));
  add_given(state, std::vector<Player>(given.begin(), given.end()));
  return state;
}

void add_given(Evolution& state, const std::vector<Player>& given) {
  if (std::ssize(given) > state.vacancies())
    refuse("`start_from` gives {} programs, more than the population of {}", given.size(), state.vacancies());
  const PlayerKind& kind = kind_of(state.options.players);
  for (const Player& player : given) {
    if (const PlayerKind& own = kind_of(player.policy().kind().value()); &own != &kind)
      refuse("`start_from` gives one of the {}, but `players` is {}; add `players={}`", own.plural, kind.name,
             own.name);
    kind.require_suited(player.policy(), state.options);
    add_founder(state, kind.as_founder(player.policy(), state.options));
  }
}

void require_known_scheme(const Evolution& state) {
  if (state.scheme >= oldest_evolution_scheme && state.scheme <= evolution_scheme) return;
  throw Unsupported(
      phrase("follows scheme {}, which this doline cannot continue; begin a new run with `start_from`", state.scheme));
}

Player as_met_in(const Evolution& state, const Player& opponent) {
  return state.scheme == 1 && to_string(opponent) == "greedy" ? plain_greedy() : opponent;
}

Settings counters_of(Evolution& state) {
  const auto counter = [](const char* name, auto& field, std::int64_t least = 0) {
    return integer_setting(name, field, least, INT64_MAX, "");
  };
  return {counter("generation", state.generation),
          counter("matches", state.matches),
          counter("champion_stride", state.champion_stride, 1),
          counter("generated", state.filters.generated),
          counter("passed_calls", state.filters.passed_calls),
          counter("passed_one_cell", state.filters.passed_one_cell),
          counter("passed_min_fill", state.filters.passed_min_fill),
          counter("filter_work", state.filters.wasted),
          integer_setting("spar_games", state.options.spar_games, 0, 10'000, ""),
          counter("scheme", state.scheme)};
}

Evolution numbers_of(const Evolution& state) {
  return {.options = state.options,
          .filters = state.filters,
          .generation = state.generation,
          .matches = state.matches,
          .champion_stride = state.champion_stride,
          .scheme = state.scheme};
}

}  // namespace doline
