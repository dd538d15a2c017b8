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
Exercise exercise_of(std::int64_t items, Work work, Digester digest) {
  const auto result = std::make_shared<decltype(work())>();
  return {static_cast<double>(items), [=] { *result = work(); }, [=] { return digest(*result); }};
}

Exercise cave_exercise(const Recipe& recipe, const Context& context) {
  const auto work = [=] { return backend_of(context).count(recipe, context); };
  return exercise_of(recipe.size.cells() * recipe.total_steps(), work,
                     [=](const Tally& sum) { return grid_digest(recipe.size, sum); });
}

Exercise life_exercise(int scale, const Context& context) {
  return cave_exercise({.size = {4096, 2048 * scale}, .stages = {{life, 400}}, .fill = 0.5, .seed = 1}, context);
}
Exercise noise_exercise(int scale, const Context& context) { return cave_exercise({.size = {16'384, 8192 * scale}, .seed = 1}, context); }

Exercise measures_exercise(int scale, const Context& context) {
  const auto cave = std::make_shared<BitGrid>(make_cave({.size = {4096, 4096 * scale}, .seed = 1}, context));
  return exercise_of(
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

Exercise exercise_of_sweep(const SweepOptions& options, const Context& context) {
  const SweepPlan plan(options);
  return exercise_of(
      plan.caves() * plan.sizes[0].cells() * plan.steps[0], [=] { return sweep(options, context); },
      [](const std::vector<Curve>& curves) {
        Digest sum;
        for (const Curve& curve : curves) {
          for (const CurvePoint& point : curve.points) sum.add(std::bit_cast<std::uint64_t>(point.wall_share.value));
        }
        return sum.text();
      });
}

Exercise sweep_exercise(int scale, const Context& context) { return exercise_of_sweep({.samples = 8 * scale, .seed = 1}, context); }

Exercise level_exercise(int scale, const Context& context) {
  return exercise_of_sweep({.fill = {"0:1:0.001"}, .samples = 32 * scale, .seed = 1}, context);
}

Exercise match_exercise(const char* first, const char* second, Extent board, int games, const Context& context) {
  const std::array players{Player::shipped(first).value(), Player::shipped(second).value()};
  const auto work = [=] { return play_match({board}, players[0], players[1], games, 1, context); };
  return exercise_of(games, work, [](const MatchResult& result) {
    return Digest().add(result.wins).add(result.draws).add(result.points[0]).add(result.instructions[1]).text();
  });
}

Exercise exercise_of_generations(const Evolution& start, int generations, const Context& context) {
  const auto work = [=] {
    Evolution state = start;
    for (Evolver evolver(state, context); state.generation < generations;) evolver.advance(context);
    return state;
  };
  return exercise_of(generations * start.options.games_per_generation(), work, std::mem_fn(&Evolution::digest));
}

Exercise evolution_exercise(int scale, const Context& context) {
  EvolutionOptions options = plain_scheme();
  options.population = 1024 * scale;
  options.gauge_games = 0;
  options.seed = 1;
  const Evolution start = start_evolution(options, std::vector(static_cast<std::size_t>(options.population),
                                                               Player::shipped("classic-45").value().program()));
  return exercise_of_generations(start, 10, context);
}

Exercise net_exercise(int scale, const Context& context) {
  EvolutionOptions options = defaults_for(Kind::net);
  options.game.board = {8, 8};
  options.lessons = 256;
  options.gauge_games = 0;
  options.seed = 1;
  options.population = 4 * scale;
  Evolution start = start_evolution(options);
  for (Evolver evolver(start, context); start.vacancies() > 0;) evolver.advance(context);
  return exercise_of_generations(start, 1, context);
}

}  // namespace

std::vector<Workload> workloads() {
  return {
      {"life", "Life, 400 steps of a dense soup", "cell updates", life_exercise},
      {"cave", "fill and 7 steps of 3,4", "cell updates", noise_exercise},
      {"measures", "regions, islands and perimeter", "cells", measures_exercise},
      {"sweep", "a sweep of the classic rules", "cell updates", sweep_exercise},
      {"classic", "classic programs on 5x4", "games",
       [](int scale, const Context& context) {
         return match_exercise("classic-30", "classic-45", {5, 4}, 80'000 * scale, context);
       }},
      {"rater", "raters on 8x8", "games",
       [](int scale, const Context& context) {
         return match_exercise("rater-13", "rater-19", {8, 8}, 8192 * scale, context);
       }},
      {"evolution", "generations of classic programs", "games", evolution_exercise},
      {"levels", "a sweep of 1001 fills, by levels", "cell updates", level_exercise, false},
      {"nets", "generations of nets on 8x8", "games", net_exercise, false},
  };
}

std::string signature(const Context& context) {
  Digest sum;
  for (const Workload& workload : workloads()) {
    context.stop_if_cancelled();
    if (!workload.signs) continue;
    const Exercise exercise = workload.set_up(1, context.silent());
    exercise.run();
    for (const char letter : exercise.digest()) sum.add(letter);
  }
  return sum.text();
}

}  // namespace doline
