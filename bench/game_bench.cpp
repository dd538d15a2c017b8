// Rates are games a second.
#include "bench/baseline_game.hpp"
#include "bench/harness.hpp"
#include "evolve/evolution.hpp"
#include "evolve/match.hpp"
#include "io/evolution_file.hpp"

namespace doline::bench {
namespace {

void add_matches(const std::string& work, const char* first, const char* second, Extent board, int games) {
  const Player a(read_program(Path(DOLINE_PLAYERS) / first));
  const Player b(read_program(Path(DOLINE_PLAYERS) / second));
  const baseline::Contest contest{
      static_cast<int>(board.width),       static_cast<int>(board.height), 4, 4, a.is(Kind::rater),
      {a.program().code, b.program().code}};
  add(work + "/baseline", games, repeating([=] { benchmark::DoNotOptimize(baseline::play(contest, games)); }));
  for (const Isa isa : available_isas()) {
    add(work + "/" + to_string(isa), games, [=](benchmark::State& timer) {
      const Referee referee({.board = board}, isa);
      while (timer.KeepRunning()) benchmark::DoNotOptimize(play_match(referee, a, b, games, 1));
    });
  }
}

/// The same generations each time, from a first population that repeats 256 filtered programs.
void add_generations(const std::string& name, int population, int generations, int threads) {
  const EvolutionOptions options{.population = population, .generations = generations};
  const auto body = [=](benchmark::State& timer) {
    Evolution founders = start_evolution({});
    for (Evolver evolver(founders, best_isa()); founders.vacancies() > 0;) evolver.advance({});
    std::vector<Program> programs;
    for (std::size_t i = 0; std::ssize(programs) < population; ++i)
      programs.push_back(founders.islands[0].members[i % 256].player.program());
    while (timer.KeepRunning()) {
      timer.PauseTiming();
      Evolution state = start_evolution(options, programs);
      Evolver evolver(state, best_isa());
      timer.ResumeTiming();
      while (state.generation < generations) evolver.advance({});
    }
  };
  add(name, static_cast<double>(options.games_per_generation() * generations), body, threads);
}

}  // namespace

void add_game_benchmarks() {
  add_matches("classic_5x4", "classic-30.txt", "classic-45.txt", {5, 4}, 20'000);
  add_matches("rater_5x4", "rater-13.txt", "rater-19.txt", {5, 4}, 2000);
  add_matches("rater_8x8", "rater-13.txt", "rater-19.txt", {8, 8}, 1000);
  for (const int threads : {1, 2}) add_generations("generations/threads_" + std::to_string(threads), 256, 300, threads);
  for (const int population : {10'000, 100'000})
    add_generations("population/of_" + std::to_string(population), population, 1, 1);
}

}  // namespace doline::bench
