// Rates are cell updates a second.
#include "bench/baseline_cave.hpp"
#include "bench/harness.hpp"
#include "cave/bands.hpp"
#include "cave/stepper.hpp"

namespace doline::bench {
namespace {

constexpr std::int64_t usual_side = 4096;

double updates(const Recipe& recipe) {
  return static_cast<double>(recipe.size.cells()) * static_cast<double>(recipe.total_steps());
}

/// Steps fresh noise each time, with a new memory of what changed, so that no tile is skipped. As in the baseline, both
/// grids exist before the clock starts.
void add_stepping(const std::string& name, const Recipe& recipe, Isa isa, int threads = 1) {
  const auto body = [=](benchmark::State& timer) {
    const Context context{.isa = isa};
    const CaveState start = start_cave(recipe, context);
    CaveState state = start;
    Stepper stepper(state, isa);
    stepper.advance(1);
    while (timer.KeepRunning()) {
      timer.PauseTiming();
      state.grid.paste(start.grid, {{}, recipe.size}, {});
      state.step = 0;
      stepper.forget();
      timer.ResumeTiming();
      stepper.finish(context);
    }
  };
  add(name, updates(recipe), body, threads);
}

void add_baseline(const std::string& name, const Recipe& recipe) {
  add(name, updates(recipe), [=](benchmark::State& timer) {
    baseline::Grid grid(recipe.size.width);
    const auto step = recipe.stages[0].rule == life ? &baseline::Grid::step_life : &baseline::Grid::step_3_4;
    while (timer.KeepRunning()) (grid.*step)(static_cast<int>(recipe.total_steps()));
  });
}

void add_filling(const std::string& name, const Recipe& recipe, Isa isa) {
  add(name, std::max(updates(recipe), static_cast<double>(recipe.size.cells())), [=](benchmark::State& timer) {
    BitGrid grid(recipe.size);
    fill_and_step(recipe, grid, isa);  // The system hands over the pages before the clock starts.
    while (timer.KeepRunning()) fill_and_step(recipe, grid, isa);
  });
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
  }
  const Isa best = best_isa();
  add_stepping("other_rule_x200/doline", square(usual_side, parse_rule("B36/S23"), 200), best);
  add_stepping("cave_x7/ten_times", square(12'953, cave, 7), best);
  add_filling("fill_x7/ten_times", square(12'953, cave, 7), best);
  for (const int threads : {1, 2}) {
    const std::string system = "threads_" + std::to_string(threads);
    add_stepping("long_life/" + system, square(16'384, life, 1000), best, threads);
    const Recipe large = square(131'072, cave, 7);
    add("streamed/" + system, updates(large), repeating([=] { stream_cave(large, {}, [](const Band&) {}); }), threads);
  }
}

}  // namespace doline::bench
