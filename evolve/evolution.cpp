#include "evolve/evolution.hpp"

#include <algorithm>
#include <chrono>

#include "evolve/match.hpp"
#include "evolve/playoff.hpp"
#include "kernels/digest.hpp"
#include "kernels/refuse.hpp"

namespace doline {
namespace {

void add_founder(Evolution& state, Program program) {
  const std::int64_t id = std::int64_t{state.options.islands} * state.options.population - state.vacancies();
  state.islands[static_cast<std::size_t>(id % state.options.islands)].members.push_back(
      {.player = Player(std::move(program)), .id = id, .founder = id});
}

/// Selection leaves each island's best in front.
const Individual& leader(const Evolution& state) {
  const auto best_score = [](const Island& island) {
    return island.members.empty() ? INT64_MIN : island.members.front().score;
  };
  return std::ranges::max_element(state.islands, {}, best_score)->members.front();
}

std::int64_t count_distinct(std::vector<std::uint64_t> values) {
  std::ranges::sort(values);
  return std::unique(values.begin(), values.end()) - values.begin();
}

void describe_population(const Evolution& state, GenerationRecord& record) {
  std::vector<std::uint64_t> behaviours;
  std::vector<std::uint64_t> founders;
  std::int64_t total_length = 0;
  for (const Island& island : state.islands) {
    for (const Individual& member : island.members) {
      behaviours.push_back(member.player.behaviour());
      founders.push_back(static_cast<std::uint64_t>(member.founder));
      total_length += std::ssize(member.player.program().code);
      record.max_length = std::max<std::int64_t>(record.max_length, std::ssize(member.player.program().code));
    }
  }
  record.mean_length = static_cast<double>(total_length) / static_cast<double>(founders.size());
  record.distinct_programs = count_distinct(std::move(behaviours));
  record.lineages = count_distinct(std::move(founders));
  record.best_score = leader(state).score;
}

void remember_leader(Evolution& state) {
  if (state.generation % state.champion_stride != 0) return;
  state.past_champions.push_back({state.generation, leader(state)});
  if (state.past_champions.size() <= max_past_champions) return;
  state.champion_stride *= 2;
  std::erase_if(state.past_champions,
                [&](const PastChampion& past) { return past.generation % state.champion_stride != 0; });
}

}  // namespace

std::int64_t Evolution::vacancies() const {
  std::int64_t places = 0;
  for (const Island& island : islands) places += options.population - std::ssize(island.members);
  return places;
}

Program Evolution::best_program() const {
  if (islands.front().members.empty()) refuse("has no program yet, since none has passed the filters");
  return without_dead_code((champion ? *champion : leader(*this).player).program());
}

std::string Evolution::digest() const {
  Digest sum;
  sum.add(generation);
  for (const Island& island : islands) {
    for (const Individual& member : island.members) sum.add(fingerprint(member.player.program())).add(member.score);
  }
  return sum.text();
}

Evolution start_evolution(const EvolutionOptions& options, const std::vector<Program>& given, const Player& sparring) {
  Evolution state{resolved(options), sparring};
  state.islands.resize(static_cast<std::size_t>(options.islands));
  if (std::ssize(given) > state.vacancies())
    refuse("--start-from gives {} programs, more than the population of {}", given.size(), state.vacancies());
  for (Program program : given) {
    if (program.kind != options.players) {
      refuse("--start-from gives a {0} program, but --players is {1}; add --players {0}", to_string(program.kind),
             to_string(options.players));
    }
    if (std::ssize(program.code) > options.mutation.max_length) {
      refuse("--start-from gives a program of {} instructions; raise --max-length from {}", program.code.size(),
             options.mutation.max_length);
    }
    if (program.kind == Kind::classic && program.rules != options.rules) {
      refuse(
          "--start-from gives a program bred under other settings, '{}'; give the same --origin, --sight, --illegal "
          "and --fuel",
          split(to_string(program), '\n').front());
    }
    add_founder(state, std::move(program));
  }
  return state;
}

Evolver::Evolver(Evolution& state, Isa isa)
    : state_(state), referee_(state.options.game, isa), filters_(state.options, referee_) {}

std::optional<GenerationRecord> Evolver::advance(const Context& context) {
  if (const std::int64_t wanted = state_.vacancies(); wanted > 0) {
    for (Program& program : filters_.sift(state_.filters, wanted)) add_founder(state_, std::move(program));
  } else if (state_.generation < state_.options.goal()) {
    return run_generation(context);
  } else if (!state_.champion) {
    state_.champion = hold_playoff(state_, referee_, context);
  }
  return std::nullopt;
}

GenerationRecord Evolver::run_generation(const Context& context) {
  const EvolutionOptions& options = state_.options;
  const auto start = std::chrono::steady_clock::now();
  const std::int64_t generation = state_.generation + 1;
  const Activity activity = hold_tournament(state_.islands, options, generation, state_.sparring, referee_, context);
  select_and_breed(state_.islands, options, generation);
  state_.generation = generation;
  state_.matches += activity.games;
  state_.champion.reset();
  remember_leader(state_);

  const auto share = [](std::int64_t part, std::int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
  };
  GenerationRecord record{generation, state_.matches, share(activity.draws, activity.games),
                          share(activity.passes, activity.turns)};
  describe_population(state_, record);
  record.games_per_second = static_cast<double>(activity.games) /
                            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (options.gauge_games > 0 && (generation == 1 || generation % options.gauge_every == 0)) {
    const Seed seed = random_bits(options.seed, Purpose::gauge, {generation})[0];
    const auto gauge = [&](const char* name) {
      return play_match(referee_, leader(state_).player, *Player::built_in(name, options.game), options.gauge_games,
                        seed, context.silent())
          .score();
    };
    record.vs_random = gauge("random");
    record.vs_greedy = gauge("greedy");
  }
  return record;
}

}  // namespace doline
