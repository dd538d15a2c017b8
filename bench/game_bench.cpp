// Rates are games a second.
#include "bench/baseline_game.hpp"
#include "bench/evolutions.hpp"
#include "bench/harness.hpp"
#include "evolve/match.hpp"
#include "evolve/population/evolver.hpp"
#include "io/game/player_file.hpp"
#include "run/game/game_setup.hpp"

namespace doline::bench {
namespace {

/// Times the baseline on the pairings, after checking that it gives doline's lead in every game.
void time_baseline(benchmark::State& timer, Extent board, const std::vector<Pairing>& pairings) {
  const baseline::Contest contest{static_cast<int>(board.width), static_cast<int>(board.height), 4, 4,
                                  pairings[0].a->policy().kind() == Kind::rater};
  std::vector<baseline::Pair> pairs;
  pairs.reserve(pairings.size());
  for (const Pairing& pair : pairings) pairs.push_back({{&pair.a->program().code, &pair.b->program().code}, pair.key});
  std::vector<int> leads;
  while (timer.KeepRunning()) leads = baseline::play(contest, pairs);
  std::vector<GameResult> results(leads.size());
  Referee({.board = board}, {}).play(pairings, results);
  require_agreement(std::ranges::equal(leads, results, {}, {},
                                       [](const GameResult& game) { return game.points[0] - game.points[1]; }));
}

void add_matches(const std::string& work, const char* first, const char* second, Extent board, int games) {
  const Player a = Player::shipped(first).value();
  const Player b = Player::shipped(second).value();
  const int fewer = games / 20;
  add(work + "/baseline", fewer, [=](benchmark::State& timer) {
    std::vector<Pairing> pairings(static_cast<std::size_t>(fewer / 2));
    for (std::uint64_t i = 0; Pairing & pairing : pairings) pairing = {&a, &b, mix(i++)};
    time_baseline(timer, board, pairings);
  });
  const auto playing = [=](Isa isa, int times) {
    return repeating([=] { benchmark::DoNotOptimize(play_match({board}, a, b, times * games, 1, {.isa = isa})); });
  };
  for (const Isa isa : available_isas()) add(work + "/" + to_string(isa), games, playing(isa, 1));
  for (const int threads : {1, 2}) add(scaling_name(work, threads), 2 * games, playing(best_isa(), 2), threads);
}

Evolution run_to(Evolution state, std::int64_t generation, Isa isa = best_isa()) {
  for (Evolver evolver(state, {.isa = isa}); state.generation < generation;)
    evolver.advance({.isa = isa}, std::min(evolver.good_epoch_length(), generation - state.generation));
  return state;
}

/// Programs as a run has them for most of its time: classic ones after 200 generations, or descendants of a champion.
Evolution grown(const EvolutionOptions& options) {
  std::vector<Program> programs{Player::shipped("champion-8x8").value().program()};
  if (options.players == Kind::classic) {
    programs.clear();
    const Evolution older = run_to(start_evolution(plain_classic(256)), 200);
    for (const Individual& member : older.islands[0].members) programs.push_back(member.player.program());
  }
  for (std::size_t i = 0; std::ssize(programs) < options.islands * options.population; ++i)
    programs.push_back(programs[i]);
  return run_to(start_evolution(options, programs), options.population > 4096 ? 1 : 10);
}

/// Whole generations, with their selection, breeding, set-up of new programs and history.
void add_generations(const std::string& name, const EvolutionOptions& options, int generations, Isa isa,
                     int threads = 1) {
  const auto body = [=](benchmark::State& timer) {
    const Evolution start = grown(options);
    while (timer.KeepRunning()) run_to(start, start.generation + generations, isa);
  };
  add(name, static_cast<double>(options.games_per_generation() * generations), body, threads);
}

/// The baseline only plays. Its games are between members of one island, at points all through the same generations.
void add_evolution(const std::string& work, const EvolutionOptions& options, int generations, int baseline_games) {
  add(work + "/baseline", baseline_games, [=](benchmark::State& timer) {
    std::vector<Evolution> states{grown(options)};
    while (states.size() < 10) states.push_back(run_to(states.back(), states.back().generation + generations / 10));
    std::vector<Pairing> pairings(static_cast<std::size_t>(baseline_games / 2));
    for (Stream random(1, Purpose::round, {}); Pairing & pairing : pairings) {
      const auto& islands =
          states[static_cast<std::size_t>(&pairing - pairings.data()) * states.size() / pairings.size()].islands;
      const auto& members = islands[random.below(islands.size())].members;
      pairing = {&members[random.below(members.size())].player, &members[random.below(members.size())].player,
                 random.bits()};
    }
    time_baseline(timer, options.game.board, pairings);
  });
  for (const Isa isa : available_isas()) add_generations(work + "/" + to_string(isa), options, generations, isa);
  for (const int threads : {1, 2})
    add_generations(scaling_name(work, threads), options, generations / 2, best_isa(), threads);
}

/// All start from that shipped net, if one is named.
void add_net_generations(const std::string& name, const EvolutionOptions& options, const std::string& ancestor, Isa isa,
                         int threads = 1) {
  const auto body = [=](benchmark::State& timer) {
    Evolution start = start_evolution(options);
    if (!ancestor.empty())
      add_given(start, std::vector(static_cast<std::size_t>(options.population), load_bred_player(ancestor, {})));
    for (Evolver evolver(start, {.isa = isa}); start.vacancies() > 0;) evolver.advance({});
    while (timer.KeepRunning()) run_to(start, 1, isa);
  };
  add(name, static_cast<double>(options.population) * resolved(options).lessons, body, threads);
}

}  // namespace

void add_game_benchmarks() {
  add_matches("classic_5x4", "classic-30", "classic-45", {5, 4}, 400'000);
  add_matches("rater_5x4", "rater-13", "rater-19", {5, 4}, 100'000);
  add_matches("rater_8x8", "rater-13", "rater-19", {8, 8}, 20'000);
  add_evolution("classic_generations", plain_classic(256), 200, 40'000);
  for (const int threads : {1, 2})
    add_generations(scaling_name("classic_4096", threads), plain_classic(4096), 10, best_isa(), threads);
  EvolutionOptions raters = defaults_for(Kind::rater);
  raters.game.board = {8, 8};
  raters.gauge_games = 0;
  add_evolution("rater_generations", raters, 10, 600);
  // Nets count only their training games, over the time of whole generations: as founders, and once their cells have
  // units.
  EvolutionOptions nets = defaults_for(Kind::net);
  nets.game.board = {8, 8};
  nets.gauge_games = 0;
  for (const Isa isa : available_isas()) add_net_generations("net_generations/" + to_string(isa), nets, {}, isa);
  for (const int threads : {1, 2})
    add_net_generations(scaling_name("net_generations", threads), nets, {}, best_isa(), threads);
  add_net_generations("net_generations/grown", nets, "net-8x8", best_isa());
  for (const int population : {10'000, 100'000})
    add_generations("population/of_" + std::to_string(population), plain_classic(population), 1, best_isa());
}

}  // namespace doline::bench
