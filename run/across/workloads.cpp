#include "run/across/workloads.hpp"

#include <bit>
#include <memory>

#include "cave/cave.hpp"
#include "cave/measures.hpp"
#include "cave/step/backend.hpp"
#include "cave/sweep/sweep_plan.hpp"
#include "evolve/kind/kind.hpp"
#include "evolve/match.hpp"
#include "evolve/population/evolver.hpp"
#include "settings/types.hpp"

namespace doline {
namespace {

/// `work` gives a result, of which `digest` is taken only when it is asked for.
template <class Work, class Digester>
Workload workload_of(std::int64_t items, Work work, Digester digest) {
  const auto result = std::make_shared<decltype(work())>();
  return {static_cast<double>(items), [=] { *result = work(); }, [=] { return digest(*result); }};
}

Workload cave_workload(const Recipe& recipe, const Context& context) {
  const auto work = [=] { return backend_of(context).count(recipe, context); };
  return workload_of(recipe.size.cells() * recipe.total_steps(), work,
                     [=](const Tally& sum) { return grid_digest(recipe.size, sum); });
}

Workload life_workload(int scale, const Context& context) {
  return cave_workload({.size = {4096, 2048 * scale}, .stages = {{life, 400}}, .fill = 0.5, .seed = 1}, context);
}
Workload noise_workload(int scale, const Context& context) {
  return cave_workload({.size = {16'384, 8192 * scale}, .seed = 1}, context);
}

Workload measures_workload(int scale, const Context& context) {
  const auto cave = std::make_shared<BitGrid>(make_cave({.size = {4096, 4096 * scale}, .seed = 1}, context));
  return workload_of(
      cave->size().cells(), [=] { return measure(*cave, false, 4, context.isa); },
      [](const Measures& found) {
        return Digest()
            .add(found.regions.count)
            .add(found.regions.squares)
            .add(found.islands)
            .add(found.perimeter)
            .text();
      });
}

Workload workload_of_sweep(const SweepOptions& options, const Context& context) {
  const SweepPlan plan(options);
  return workload_of(
      plan.caves() * plan.sizes[0].cells() * plan.steps[0], [=] { return sweep(options, context); },
      [](const std::vector<Curve>& curves) {
        Digest sum;
        for (const Curve& curve : curves) {
          for (const CurvePoint& point : curve.points) sum.add(std::bit_cast<std::uint64_t>(point.wall_share.value));
        }
        return sum.text();
      });
}

Workload sweep_workload(int scale, const Context& context) {
  return workload_of_sweep({.samples = 8 * scale, .seed = 1}, context);
}

Workload level_workload(int scale, const Context& context) {
  return workload_of_sweep({.fill = {"0:1:0.001"}, .samples = 32 * scale, .seed = 1}, context);
}

Workload match_workload(const char* first, const char* second, Extent board, int games, const Context& context) {
  const std::array players{Player::shipped(first).value(), Player::shipped(second).value()};
  const auto work = [=] { return play_match({board}, players[0], players[1], games, 1, context); };
  return workload_of(games, work, [](const MatchResult& result) {
    return Digest().add(result.wins).add(result.draws).add(result.points[0]).add(result.instructions[1]).text();
  });
}

Workload workload_of_generations(const Evolution& start, int generations, const Context& context) {
  const auto work = [=] {
    Evolution state = start;
    for (Evolver evolver(state, context); state.generation < generations;) evolver.advance(context);
    return state;
  };
  return workload_of(generations * start.options.games_per_generation(), work, std::mem_fn(&Evolution::digest));
}

Workload evolution_workload(int scale, const Context& context) {
  EvolutionOptions options = plain_scheme();
  options.population = 1024 * scale;
  options.gauge_games = 0;
  options.seed = 1;
  const Evolution start = start_evolution(options, std::vector(static_cast<std::size_t>(options.population),
                                                               Player::shipped("classic-45").value().program()));
  return workload_of_generations(start, 10, context);
}

Workload net_workload(int scale, const Context& context) {
  EvolutionOptions options = defaults_for(Kind::net);
  options.game.board = {8, 8};
  options.lessons = 256;
  options.gauge_games = 0;
  options.seed = 1;
  options.population = 4 * scale;
  Evolution start = start_evolution(options);
  for (Evolver evolver(start, context); start.vacancies() > 0;) evolver.advance(context);
  return workload_of_generations(start, 1, context);
}

}  // namespace

std::vector<Benchmark> benchmarks(Device device) {
  std::vector<Benchmark> all{
      {"life", "Life, 400 steps of a dense soup", "cell updates", life_workload, true, true},
      {"cave", "fill and 7 steps of 3,4", "cell updates", noise_workload, true, true},
      {"measures", "regions, islands and perimeter", "cells", measures_workload},
      {"sweep", "a sweep of the classic rules", "cell updates", sweep_workload, true, true},
      {"classic", "classic programs on 5x4", "games",
       [](int scale, const Context& context) {
         return match_workload("classic-30", "classic-45", {5, 4}, 80'000 * scale, context);
       }},
      {"rater", "raters on 8x8", "games",
       [](int scale, const Context& context) {
         return match_workload("rater-13", "rater-19", {8, 8}, 8192 * scale, context);
       }},
      {"evolution", "generations of classic programs", "games", evolution_workload},
      {"levels", "a sweep of 1001 fills, by levels", "cell updates", level_workload, false, true},
      {"nets", "generations of nets on 8x8", "games", net_workload, false},
  };
  std::erase_if(all, [&](const Benchmark& benchmark) { return !device.is_cpu() && !benchmark.runs_on_device; });
  return all;
}

std::string signature(const Context& context) {
  Digest sum;
  for (const Benchmark& benchmark : benchmarks()) {
    context.stop_if_cancelled();
    if (!benchmark.signs) continue;
    const Workload workload = benchmark.set_up(1, context.silent());
    workload.run();
    for (const char letter : workload.digest()) sum.add(letter);
  }
  return sum.text();
}

}  // namespace doline
