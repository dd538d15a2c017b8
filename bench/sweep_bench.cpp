// Rates are cells a second for regions, and cell updates a second for sweeps.
#include "bench/harness.hpp"
#include "cave/cave.hpp"
#include "cave/regions/regions.hpp"
#include "cave/shape.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline::bench {
namespace {

void add_sweep(const std::string& name, const SweepOptions& options, int threads = 1, Isa isa = best_isa()) {
  const SweepPlan plan(options);
  const auto updates = static_cast<double>(plan.caves() * plan.sizes[0].cells() * plan.steps[0]);
  add(name, updates, repeating([=] { benchmark::DoNotOptimize(run_sweep({options}, {}, {.isa = isa})); }), threads);
}

void add_regions(const std::string& name, Isa isa, int threads = 1) {
  const auto body = [=](benchmark::State& timer) {
    const BitGrid cave = make_cave({.size = {4096, 4096}, .seed = 1});
    while (timer.KeepRunning()) {
      Strip floor(cave.size(), {}, Strip::Wanted::sums, isa);
      floor.add_band({cave, 0, cave.height()});
      benchmark::DoNotOptimize(floor.finish());
    }
  };
  add(name, 4096.0 * 4096, body, threads);
}

}  // namespace

void add_sweep_benchmarks() {
  for (const Isa isa : available_isas()) add_regions("regions/" + to_string(isa), isa);
  for (const int connectivity : {6, 26}) {
    add("regions_3d/connectivity_" + std::to_string(connectivity), 256.0 * 256 * 256, [=](benchmark::State& timer) {
      Recipe recipe = usual_recipe(Lattice(Neighborhood::moore, 1, 3));
      recipe.size = {256, 256, 256};
      recipe.seed = 1;
      const BitGrid cave = make_cave(recipe);
      while (timer.KeepRunning()) benchmark::DoNotOptimize(label(cave, false, {.connectivity = connectivity}));
    });
  }
  add("regions/connect", 4096.0 * 4096, [](benchmark::State& timer) {
    const BitGrid cave = make_cave({.size = {4096, 4096}, .fill = 0.47, .seed = 1});
    while (timer.KeepRunning()) {
      BitGrid dug = cave;
      connect_regions(dug, 1, {});
    }
  });
  for (const Isa isa : available_isas()) add_sweep("sweep/" + to_string(isa), {}, 1, isa);
  add_sweep("sweep/size_64", {.size = {"64"}, .samples = 128});
  add_sweep("sweep/size_4096", {.fill = {"0:1:0.1"}, .size = {"4096"}, .samples = 1});
  for (const int threads : {1, 2}) {
    add_sweep(scaling_name("sweep", threads), {.rules = "threshold", .samples = 4}, threads);
    add_regions(scaling_name("regions", threads), best_isa(), threads);
  }
}

}  // namespace doline::bench
