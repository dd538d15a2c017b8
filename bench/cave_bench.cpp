// Rates are cell updates a second.
#include <fmt/format.h>

#include "bench/baseline_cave.hpp"
#include "bench/harness.hpp"
#include "cave/cave.hpp"
#include "cave/step/backend.hpp"
#include "cave/step/bands.hpp"
#include "cave/step/cpu_backend.hpp"
#include "cave/step/tile_stepper.hpp"

namespace doline::bench {
namespace {

constexpr std::int64_t usual_side = 4096;

double updates(const Recipe& recipe) {
  return static_cast<double>(recipe.size.cells()) * static_cast<double>(recipe.total_steps());
}

/// Steps fresh noise each time, with a new memory of what changed, so that no tile is skipped. As in the baseline, both
/// grids exist before the clock starts.
Body from_fresh_noise(const Recipe& recipe, Isa isa, const std::function<void(TileStepper&)>& before_each_pass) {
  return [=](benchmark::State& timer) {
    const CaveState start = cpu_backend(isa).start(recipe, {});
    CaveState state = start;
    TileStepper stepper(state, isa);
    stepper.advance(1);
    while (timer.KeepRunning()) {
      timer.PauseTiming();
      state.grid.paste(start.grid, {{}, recipe.size}, {});
      state.step = state.period = 0;
      stepper.forget();
      timer.ResumeTiming();
      for (; !state.finished(); stepper.advance(INT64_MAX)) before_each_pass(stepper);
    }
  };
}

void add_stepping(const std::string& name, const Recipe& recipe, Isa isa, int threads = 1) {
  add(name, updates(recipe), from_fresh_noise(recipe, isa, [](TileStepper&) {}), threads);
}

void add_baseline(const std::string& name, const Recipe& recipe) {
  add(name, updates(recipe), [=](benchmark::State& timer) {
    baseline::Grid grid(recipe.size.width);
    const auto step = recipe.stages[0].rule == life ? &baseline::Grid::step_life : &baseline::Grid::step_3_4;
    const auto run = [&] { (grid.*step)(static_cast<int>(recipe.total_steps())); };
    BitGrid cells = backend_of({}).start(recipe, {}).grid;
    for (std::int64_t y = 0; y < cells.height(); ++y) std::copy_n(cells.row(y), cells.row_words(), grid.row(y));
    run();
    for (std::int64_t y = 0; y < cells.height(); ++y) std::copy_n(grid.row(y), cells.row_words(), cells.row(y));
    require_agreement(cells == make_cave(recipe));
    while (timer.KeepRunning()) run();
  });
}

void add_filling(const std::string& name, const Recipe& recipe, Isa isa) {
  add(name, std::max(updates(recipe), static_cast<double>(recipe.size.cells())), [=](benchmark::State& timer) {
    BitGrid grid(recipe.size);
    fill_and_step(recipe, grid, isa, {});  // The system hands over the pages before the clock starts.
    while (timer.KeepRunning()) fill_and_step(recipe, grid, isa, {});
  });
}

/// Rates are cells a second, however many steps they take.
void add_settling(const std::string& name, bool skips) {
  const Recipe recipe{.size = {8192, 8192}, .stages = {{threshold_rule(3, 4), settle}}, .fill = 0.45, .seed = 1};
  add(name, static_cast<double>(recipe.size.cells()), from_fresh_noise(recipe, best_isa(), [=](TileStepper& stepper) {
        if (!skips) stepper.forget();
      }));
}

/// Under a rule that never settles, so that nothing is skipped.
void add_lattice(const std::string& name, Extent size, std::string_view rule, std::int64_t steps) {
  const Recipe recipe{.size = size, .stages = {{parse_rule(rule), steps}}, .fill = 0.5, .edge = Edge::open};
  add("lattice/" + name, updates(recipe), [=](benchmark::State& timer) {
    CaveState state = backend_of({}).start(recipe, {});
    state.recipe.stages[0].steps = max_stage_steps;
    const auto stepper = backend_of({}).stepper(state, {});
    while (timer.KeepRunning()) {
      for (const std::int64_t end = state.step + steps; state.step < end;) stepper->advance(end);
    }
    const BitGrid later = step(state.grid, {{recipe.stages[0].rule, 2}}, recipe.edge);
    if (later == state.grid) throw Error("the benchmark's cave has settled");
  });
}

void add_lattices() {
  const Extent flat{usual_side, usual_side};
  add_lattice("cubes_26", {512, 512, 512}, "3D4..7/5..7", 10);
  add_lattice("cubes_6", {512, 512, 512}, "3D1..3/2,3F", 10);
  add_lattice("hex", flat, "B245/S3H", 192);
  add_lattice("hex_other_rule", flat, "B135/S25H", 192);
  add_lattice("von_neumann", flat, "B13/S012V", 192);
  add_lattice("von_neumann_other_rule", flat, "B13/S13V", 192);
  for (const int radius : {2, 5, 10, 16}) {
    const int cells = (2 * radius + 1) * (2 * radius + 1);
    add_lattice(fmt::format("radius_{}", radius), flat,
                fmt::format("R{0},C0,M1,S{1}..{2},B{3}..{2},NM", radius, cells / 4, cells * 11 / 20, cells / 8), 10);
  }
}

Recipe square(std::int64_t side, Rule rule, std::int64_t steps) {
  return {.size = {side, side}, .stages = {{rule, steps}}, .fill = rule == life ? 0.5 : 0.4, .edge = Edge::open};
}

}  // namespace

void add_cave_benchmarks() {
  const Rule cave = threshold_rule(3, 4);
  for (const auto& [work, recipe] :
       {std::pair("life_x200/", square(usual_side, life, 200)), std::pair("cave_x7/", square(usual_side, cave, 7))}) {
    add_baseline(work + std::string("baseline"), recipe);
    for (const Isa isa : available_isas()) add_stepping(work + to_string(isa), recipe, isa);
  }
  for (const Isa isa : available_isas()) {
    add_filling("fill/" + to_string(isa), square(usual_side, cave, 0), isa);
    add_filling("fill_x7/" + to_string(isa), square(usual_side, cave, 7), isa);
    add_stepping("other_rule_x200/" + to_string(isa), square(usual_side, parse_rule("B34/S34"), 200), isa);
  }
  const Isa best = best_isa();
  constexpr std::int64_t gibibyte_side = 92'682;
  add_stepping("gibibyte/cave_x7", square(gibibyte_side, cave, 7), best);
  add_stepping("gibibyte/life_x200", square(gibibyte_side, life, 200), best);
  add_filling("fill_x7/ten_times", square(12'953, cave, 7), best);
  add_lattices();
  add_settling("settle/skipping", true);
  add_settling("settle/every_tile", false);
  for (const int threads : {1, 2}) {
    add_stepping(scaling_name("life", threads), square(8192, life, 200), best, threads);
    const Recipe large = square(32'768, cave, 7);
    add(scaling_name("streamed", threads), updates(large),
        repeating([=] { backend_of({}).stream(large, {}, [](const Band&) {}); }), threads);
  }
}

}  // namespace doline::bench
