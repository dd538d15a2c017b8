#include "evolve/population/evolution.hpp"

#include <algorithm>
#include <chrono>

#include "evolve/play/kinds.hpp"
#include "evolve/population/gauge.hpp"
#include "evolve/population/ladder.hpp"
#include "evolve/population/lessons.hpp"
#include "evolve/population/playoff.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {
namespace {

void add_founder(Evolution& state, Player player) {
  const std::int64_t id = std::int64_t{state.options.islands} * state.options.population - state.vacancies();
  state.islands[static_cast<std::size_t>(id % state.options.islands)].members.push_back(
      {.player = std::move(player), .id = id, .founder = id});
}

void remember_leader(Evolution& state, const Individual& leader) {
  if (state.generation % state.champion_stride != 0) return;
  const PlayerKind& kind = kind_of(state.options.players);
  state.past_champions.push_back({state.generation, leader});
  if (kind.learns) state.past_champions.back().individual.player = kind.pruned(leader.player);
  if (state.past_champions.size() <= (kind.learns ? max_past_learners : max_past_champions)) return;
  state.champion_stride *= 2;
  std::erase_if(state.past_champions,
                [&](const PastChampion& past) { return past.generation % state.champion_stride != 0; });
}

bool is_checked(const EvolutionOptions& options, std::int64_t generation) {
  return options.patience > 0 && generation % options.patience == 0;
}

/// If the work is interrupted, the state is put back. Copies share their players, so that is cheap beside a play-off.
void all_or_nothing(Evolution& state, const std::function<void()>& work) {
  Evolution before = state;
  try {
    work();
  } catch (const Interrupted&) {
    state = std::move(before);
    throw;
  }
}

}  // namespace

std::int64_t Evolution::vacancies() const {
  std::int64_t places = 0;
  for (const Island& island : islands) places += options.population - std::ssize(island.members);
  return places;
}

Player Evolution::best_player() const {
  if (islands.front().members.empty()) refuse("has no program yet, since none has passed the filters");
  if (!champion && !ladder.empty()) return ladder.back().individual.player;
  return kind_of(options.players).pruned(champion ? *champion : leader_of(islands).player);
}

std::string Evolution::digest() const {
  Digest sum;
  sum.add(generation);
  for (const Island& island : islands) {
    for (const Individual& member : island.members) sum.add(member.player.mind().fingerprint).add(member.score);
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
    if (!player.is(kind.id)) {
      refuse("`start_from` gives a {0}{1}, but `players` is {2}; add `players={0}`",
             to_string(player.mind().kind().value()), player.is_program() ? " program" : "", kind.name);
    }
    kind.require_suited(player, state.options);
    add_founder(state, kind.as_founder(player, state.options));
  }
}

void require_known_scheme(const Evolution& state) {
  if (state.scheme >= oldest_evolution_scheme && state.scheme <= evolution_scheme) return;
  throw Unsupported(
      phrase("follows scheme {}, which this doline cannot continue; begin a new run with `start_from`", state.scheme));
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

Evolver::Evolver(Evolution& state, Isa isa, Team team, Fitness fitness)
    : state_(state),
      referee_(state.options.game, isa),
      founding_(state.options, referee_),
      team_(std::move(team)),
      fitness_(std::move(fitness)) {
  require_known_scheme(state);
}

Archipelago Evolver::own() const {
  const auto [first, count] = team_.portion(state_.options.islands);
  return {{state_.islands.data() + first, static_cast<std::size_t>(count)}, first};
}

void Evolver::gather() {
  if (team_.size == 1) return;
  Message sent;
  for (const Island& island : own().islands) put_island(sent, island, state_.options);
  auto island = state_.islands.begin();
  for (Message& part : team_.exchange(std::move(sent))) {
    while (!part.used_up()) *island++ = take_island(part, state_.options);
  }
}

std::optional<GenerationRecord> Evolver::advance(const Context& context) {
  if (const std::int64_t wanted = state_.vacancies(); wanted > 0) {
    for (Player& player : founding_.sift(state_.filters, wanted, team_)) add_founder(state_, std::move(player));
  } else if (state_.generation < state_.options.goal()) {
    const std::int64_t next = state_.generation + 1;
    const bool judged = is_gauged(state_.options, next) || is_checked(state_.options, next);
    return judged ? run_judged_generation(context) : run_generation(context);
  } else if (!state_.champion) {
    all_or_nothing(state_, [&] { crown(context); });
  }
  return std::nullopt;
}

void Evolver::crown(const Context& context) {
  gather();
  state_.champion = hold_playoff(state_, referee_, team_, context);
  if (team_.rank == 0) state_.gauge = take_gauge(state_, referee_, context);
}

GenerationRecord Evolver::run_judged_generation(const Context& context) {
  const EvolutionOptions& options = state_.options;
  GenerationRecord record;
  all_or_nothing(state_, [&] {
    record = run_generation(context);
    crown(context);
    if (team_.rank != 0) return;
    if (is_checked(options, state_.generation)) {
      const std::optional<Trend> trend = trend_of(state_, options.patience, referee_, context);
      state_.stalled = trend && !trend->improving;
    }
    add_rung(state_);
  });
  if (is_gauged(options, state_.generation)) {
    record.vs_random = state_.gauge.vs_random;
    record.vs_greedy = state_.gauge.vs_greedy;
  }
  return record;
}

GenerationRecord Evolver::run_generation(const Context& context) {
  const EvolutionOptions& options = state_.options;
  const auto start = std::chrono::steady_clock::now();
  const auto seconds = [&] { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(); };
  const std::int64_t generation = state_.generation + 1;
  // A slow generation works on a copy, so that it can be interrupted anywhere and change nothing. A quick one can be
  // only between the waves of its tournament.
  const bool on_copy = team_.size == 1 && (slow_ || options.lessons > 0 || fitness_);
  const Uninterrupted in_place(!on_copy);
  const Archipelago kept = this->own();
  std::vector<Island> copy(kept.islands.begin(), on_copy ? kept.islands.end() : kept.islands.begin());
  const Archipelago own = on_copy ? Archipelago{copy, kept.first} : kept;
  if (options.lessons > 0) give_lessons(own, options, generation, referee_, context);
  const Activity activity = hold_tournament(own, options, generation, state_.sparring, referee_, context);
  select_and_breed(own, options, generation, referee_, fitness_);
  if (options.islands > 1 && generation % options.migrate_every == 0) migrate(own, options, team_);
  const Census census = take_census(own.islands, activity, options, team_);

  GenerationRecord record = census.record;
  record.generation = generation;
  record.matches = state_.matches + options.games_per_generation();
  record.games_per_second = static_cast<double>(options.games_per_generation()) / seconds();

  const Uninterrupted whole;
  std::ranges::move(copy, kept.islands.begin());
  state_.generation = generation;
  state_.matches = record.matches;
  state_.champion.reset();
  state_.gauge = {};
  remember_leader(state_, census.leader);
  slow_ = seconds() > 0.25 || options.game.cells() > 256;
  return record;
}

}  // namespace doline
