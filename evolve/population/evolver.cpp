#include "evolve/population/evolver.hpp"

#include <algorithm>
#include <chrono>

#include "evolve/play/kinds.hpp"
#include "evolve/population/gauge.hpp"
#include "evolve/population/ladder.hpp"
#include "evolve/population/playoff.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

constexpr double moment_seconds = 0.25;

void remember_leader(Evolution& state, const Individual& leader) {
  if (state.generation % state.champion_stride != 0) return;
  const PlayerKind& kind = kind_of(state.options.players);
  state.past_champions.push_back({state.generation, leader});
  state.past_champions.back().individual.player = kind.archived(leader.player.policy());
  if (state.past_champions.size() <= kind.most_past_leaders) return;
  state.champion_stride *= 2;
  std::erase_if(state.past_champions,
                [&](const PastChampion& past) { return past.generation % state.champion_stride != 0; });
}

/// The options must outlive them.
Trainees trainees_of(IslandRange own, const EvolutionOptions& options, std::int64_t generation) {
  const std::int64_t each = options.population;
  const auto player = [=](std::int64_t number) -> Player& {
    return own.islands[static_cast<std::size_t>(number / each)].members[static_cast<std::size_t>(number % each)].player;
  };
  const auto key = [=, &options](std::int64_t number) {
    return random_bits(options.seed, Purpose::training_game, {generation, own.first + number / each, number % each})[0];
  };
  return {std::ssize(own.islands) * each, [=](std::int64_t number) -> const Policy& { return player(number).policy(); },
          key, [=](std::int64_t number, PolicyPtr trained) { player(number) = std::move(trained); }};
}

bool is_checked(const EvolutionOptions& options, std::int64_t generation) {
  return options.patience > 0 && generation % options.patience == 0;
}

bool has_grown_fitter(const Evolution& state) {
  return state.fittest && (!state.fitness_at_check || state.fittest->fitness > *state.fitness_at_check);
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

bool is_judged(const EvolutionOptions& options, std::int64_t generation) {
  return is_gauged(options, generation) || is_checked(options, generation);
}

bool migrates_after(const EvolutionOptions& options, std::int64_t generation) {
  return options.islands > 1 && generation % options.migrate_every == 0;
}

}  // namespace

Evolver::Evolver(Evolution& state, const Context& context, Communicator communicator, Fitness fitness)
    : state_(state),
      referee_(state.options.game, context),
      founding_(state.options, referee_),
      communicator_(std::move(communicator)),
      fitness_(std::move(fitness)) {
  require_known_scheme(state);
}

bool Evolver::picks_by_fitness() const { return fitness_ && state_.scheme > 1; }

IslandRange Evolver::own() const {
  const auto [first, count] = communicator_.slice(state_.options.islands);
  return {{state_.islands.data() + first, static_cast<std::size_t>(count)}, first};
}

void Evolver::gather() {
  if (communicator_.size == 1) return;
  std::vector<AncestorPtr> lines;
  for (const Island& island : own().islands) add_lines(lines, island.members);
  ancestors_.share(lines, communicator_);
  Message sent;
  for (const Island& island : own().islands) put_island(sent, island, state_.options);
  auto island = state_.islands.begin();
  for (Message& part : communicator_.exchange(std::move(sent))) {
    while (!part.used_up()) *island++ = take_island(part, state_.options, ancestors_);
  }
  ancestors_.keep_only(shared_lines(state_));
}

std::int64_t Evolver::good_epoch_length() const {
  const EvolutionOptions& options = state_.options;
  if (options.islands == 1 || fitness_ || (communicator_.size == 1 && thread_count() == 1)) return 1;
  // Each generation's survey is kept until the end.
  const std::int64_t most =
      std::min(4 * longest_epoch_, (1 << 21) / (std::int64_t{options.islands} * options.population));
  return std::max<std::int64_t>(
      1, static_cast<std::int64_t>(std::min(moment_seconds / seconds_each_, static_cast<double>(most))));
}

std::vector<GenerationRecord> Evolver::advance(const Context& context, std::int64_t generations) {
  const EvolutionOptions& options = state_.options;
  std::vector<GenerationRecord> records;
  if (const std::int64_t wanted = state_.vacancies(); wanted > 0) {
    for (Player& player : founding_.next_batch(state_.filters, wanted, communicator_))
      add_founder(state_, std::move(player));
  } else if (state_.generation < state_.goal()) {
    const std::int64_t latest = std::min(state_.generation + generations, state_.goal());
    std::int64_t last = state_.generation + 1;
    while (last < latest && !migrates_after(options, last) && !is_judged(options, last)) ++last;
    if (!is_judged(options, last)) return run_epoch(last - state_.generation, context);
    all_or_nothing(state_, [&] {
      records = run_epoch(last - state_.generation, context);
      judge(records.back(), context);
    });
  } else if (!state_.champion) {
    all_or_nothing(state_, [&] { choose_champion(context); });
  }
  return records;
}

void Evolver::choose_champion(const Context& context) {
  gather();
  if (picks_by_fitness() && !state_.fittest)
    state_.fittest = find_fittest(state_.islands, state_.options.game, fitness_);
  state_.champion = state_.fittest ? state_.fittest->member : hold_playoff(state_, referee_, communicator_, context);
  if (communicator_.rank != 0) return;
  const Gauge& gauge = state_.gauge = take_gauge(state_, referee_, context);
  if (gauge.games > 0) state_.latest_gauge = {state_.generation, gauge.vs_random, gauge.vs_greedy};
}

void Evolver::judge(GenerationRecord& record, const Context& context) {
  const EvolutionOptions& options = state_.options;
  choose_champion(context);
  if (communicator_.rank != 0) return;
  if (is_checked(options, state_.generation)) {
    const std::optional<Trend> trend = trend_of(state_, options.patience, referee_, context);
    state_.stalled = trend && !trend->improving && !has_grown_fitter(state_);
    if (state_.fittest) state_.fitness_at_check = state_.fittest->fitness;
  }
  add_rung(state_);
  if (!is_gauged(options, state_.generation)) return;
  record.vs_random = state_.gauge.vs_random;
  record.vs_greedy = state_.gauge.vs_greedy;
}

Evolver::Outcome Evolver::run_generation(IslandRange some, std::int64_t generation, const Context& context) const {
  const EvolutionOptions& options = state_.options;
  kind_of(options.players).train(trainees_of(some, options, generation), options, referee_.training_board(), context);
  const Activity activity = hold_tournament(some, options, generation, state_.sparring, referee_, context);
  return {activity, select_and_breed(some, options, {generation, state_.id_offset}, referee_, fitness_)};
}

std::vector<Survey> Evolver::run_together(IslandRange own, const Context& context) {
  const Outcome outcome = run_generation(own, state_.generation + 1, context);
  if (migrates_after(state_.options, state_.generation + 1)) migrate(own, state_.options, communicator_, ancestors_);
  Survey all = survey(own.islands, outcome.activity, state_.generation + 1);
  all.fittest = outcome.fittest;
  return {std::move(all)};
}

std::vector<Survey> Evolver::run_apart(IslandRange own, std::int64_t generations, const Context& context) {
  const std::size_t islands = own.islands.size();
  std::vector<std::vector<Survey>> parts(static_cast<std::size_t>(generations), std::vector<Survey>(islands));
  parallel_each(std::ssize(own.islands), [&](std::int64_t number) {
    const auto i = static_cast<std::size_t>(number);
    const IslandRange alone{own.islands.subspan(i, 1), own.first + number, std::ssize(own.islands)};
    for (std::int64_t generation = state_.generation; std::vector<Survey> & of_generation : parts) {
      const Activity activity = run_generation(alone, ++generation, context.silent()).activity;
      of_generation[i] = survey(alone.islands, activity, generation);
    }
  });
  if (migrates_after(state_.options, state_.generation + generations)) {
    migrate(own, state_.options, communicator_, ancestors_);
    parallel_each(std::ssize(own.islands), [&](std::int64_t number) {
      Survey& last = parts.back()[static_cast<std::size_t>(number)];
      last = survey(own.islands.subspan(static_cast<std::size_t>(number), 1), last.totals.activity,
                    state_.generation + generations);
    });
  }
  std::vector<Survey> surveys(parts.size());
  parallel_each(generations, [&](std::int64_t i) {
    surveys[static_cast<std::size_t>(i)] = combined(parts[static_cast<std::size_t>(i)]);
  });
  return surveys;
}

std::vector<GenerationRecord> Evolver::run_epoch(std::int64_t generations, const Context& context) {
  const EvolutionOptions& options = state_.options;
  const auto start = std::chrono::steady_clock::now();
  // Work that may be slow, or may leave islands in different generations, is done on a copy, so that it can be
  // interrupted anywhere and change nothing. A quick generation can be only between the waves of its tournament.
  const bool slow = seconds_each_ > moment_seconds || options.game.cells() > 256 || options.training_games() > 0;
  const bool on_copy = communicator_.size == 1 && (slow || generations > 1 || fitness_);
  const Uninterrupted in_place(!on_copy);
  const IslandRange kept = own();
  std::vector<Island> copy(on_copy ? kept.islands.size() : 0);
  const auto each_copy = [&](const std::function<void(std::size_t)>& work) {
    parallel_each(std::ssize(copy), [&](std::int64_t i) { work(static_cast<std::size_t>(i)); });
  };
  each_copy([&](std::size_t i) { copy[i] = kept.islands[i]; });
  const IslandRange living = on_copy ? IslandRange{copy, kept.first} : kept;
  std::vector<Survey> surveys =
      generations > 1 ? run_apart(living, generations, context) : run_together(living, context);
  const auto is_remembered = [&](std::size_t i) {
    return (state_.generation + 1 + static_cast<std::int64_t>(i)) % state_.champion_stride == 0;
  };
  share_surveys(surveys, is_remembered, options, communicator_, ancestors_);

  const Uninterrupted whole;
  each_copy([&](std::size_t i) { kept.islands[i] = std::move(copy[i]); });
  seconds_each_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
                  static_cast<double>(generations);
  longest_epoch_ = std::max(generations, longest_epoch_);
  state_.champion.reset();
  state_.gauge = {};
  if (picks_by_fitness()) state_.fittest = surveys.back().fittest;
  std::vector<GenerationRecord> records;
  for (const Survey& survey : surveys) {
    GenerationRecord& record = records.emplace_back(record_of(survey));
    record.generation = ++state_.generation;
    record.matches = state_.matches += options.games_per_generation();
    record.games_per_second = static_cast<double>(options.games_per_generation()) / seconds_each_;
    remember_leader(state_, survey.leader);
    std::ranges::copy(largest_families(survey, state_.generation), std::back_inserter(state_.families));
  }
  return records;
}

}  // namespace doline
