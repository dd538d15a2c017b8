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

std::int64_t Evolution::goal() const {
  if (options.max_games == 0) return options.generations;
  const std::int64_t each = options.games_per_generation();
  const std::int64_t left = options.max_games - matches;
  return std::min(options.generations, generation + (left >= 0 ? left / each : -divide_up(-left, each)));
}

bool Evolution::reached_target() const {
  const auto [opponent, score] = options.target;
  if (opponent == Target::Opponent::none || gauge.games == 0) return false;
  return (opponent == Target::Opponent::random ? gauge.vs_random : gauge.vs_greedy) >= score;
}

std::int64_t Evolution::matches_at(std::int64_t earlier) const {
  Change from;
  Change to{generation, matches};
  for (const Change& change : changes) {
    if (change.generation <= earlier) from = change;
    if (change.generation > earlier && change.generation < to.generation) to = change;
  }
  if (from.generation == to.generation) return from.matches;
  return from.matches + (to.matches - from.matches) / (to.generation - from.generation) * (earlier - from.generation);
}

const Individual& Evolution::best_member() const {
  if (islands.front().members.empty()) refuse("has no program yet, since none has passed the filters");
  if (fittest) return fittest->member;
  return champion ? *champion : ladder.empty() ? leader_of(islands) : ladder.back().individual;
}

Player Evolution::best_player() const {
  const PlayerKind& kind = kind_of(options.players);
  const Player& best = best_member().player;
  if (fittest) return Player(kind.archived(best.policy())).with_game(options.game);
  if (!champion && !ladder.empty()) return best.with_game(options.game);
  return Player(kind.pruned(best.policy())).with_game(options.game);
}

std::string to_string(const LatestGauge& gauge) {
  if (gauge.generation < 0) return "";
  return fmt::format("random {:.2f}, greedy {:.2f} at generation {}", gauge.vs_random, gauge.vs_greedy,
                     gauge.generation);
}

std::vector<AncestorPtr> shared_lines(const Evolution& state) {
  std::vector<AncestorPtr> lines;
  for (const Island& island : state.islands) add_lines(lines, island.members);
  for (const PastChampion& past : state.past_champions) lines.push_back(past.individual.descent.ancestor);
  return lines;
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
  throw Unsupported(phrase(
      "uses version {} of the evolution scheme, which this doline cannot continue; start a new run with `start_from`",
      state.scheme));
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
          counter("scheme", state.scheme),
          counter("id_offset", state.id_offset, -INT64_MAX)};
}

Evolution numbers_of(const Evolution& state) {
  return {.options = state.options,
          .filters = state.filters,
          .generation = state.generation,
          .matches = state.matches,
          .champion_stride = state.champion_stride,
          .scheme = state.scheme,
          .id_offset = state.id_offset};
}

}  // namespace doline
