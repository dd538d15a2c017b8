// How much of a generation and of a sweep only one thread can do, found without a large machine.
//
// This program defines the functions of kernels/exec/parallel.hpp itself, so the linker leaves the library's out. They
// run every task on one thread and time it, while the library believes that it has 64. Prints a line of JSON.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "bench/evolutions.hpp"
#include "evolve/population/evolver.hpp"
#include "io/base/json.hpp"
#include "kernels/exec/parallel.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline {
namespace {

constexpr int pretended_threads = 64;

struct Times {
  double work = 0;      ///< On one thread.
  double parallel = 0;  ///< The part of that in which there was more than one task.
  double saved = 0;     ///< What 64 threads would save: a loop then takes its longest task, or a 64th of its work.
};

Times total;

Times timed(const std::function<void()>& work) {
  const Times before = total;
  const auto start = std::chrono::steady_clock::now();
  work();
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          total.parallel - before.parallel, total.saved - before.saved};
}

/// The least of several runs, since a pause that the system makes counts as one long task.
std::string figures_of(const std::function<void()>& work, int runs = 7) {
  double serial = 1;
  double speed_up = 1;
  for (int run = 0; run < runs; ++run) {
    const Times times = timed(work);
    serial = std::min(serial, 1 - times.parallel / times.work);
    speed_up = std::max(speed_up, times.work / (times.work - times.saved));
  }
  return fmt::format(R"({{"serial_share": {}, "speed_up": {}}})", serial, speed_up);
}

/// After some generations, of stretches of that many, each ending in a migration if there are islands.
std::string generation_figures(EvolutionOptions options, int islands, int stretch, int runs = 5) {
  options.islands = islands;
  options.migrate_every = stretch;
  options.gauge_games = 0;
  Evolution state = start_evolution(options);
  Evolver evolver(state, {});
  while (state.generation < (islands > 1 ? stretch : 30)) evolver.advance({}, stretch);
  return figures_of([&] { evolver.advance({}, stretch); }, runs);
}

}  // namespace

void parallel_spans(std::int64_t count, std::int64_t grain,
                    const std::function<void(std::int64_t, std::int64_t)>& body) {
  if (count <= 0) return;
  if (count <= grain) return body(0, count);
  grain = std::max(grain, count / (64 * pretended_threads));
  const Times before = total;
  double work = 0;
  double longest = 0;
  for (std::int64_t first = 0; first < count; first += grain) {
    const Times task = timed([&] { body(first, std::min(count, first + grain)); });
    work += task.work;
    longest = std::max(longest, task.work - task.saved);
  }
  total = {0, before.parallel + work, before.saved + work - std::max(longest, work / pretended_threads)};
}

/// Quicksort, as in oneTBB: each split is one thread's work, and then the two sides go on apart.
void parallel_sort(std::span<SortKey> keys) {
  if (keys.size() < 500) return std::sort(keys.begin(), keys.end());
  const std::size_t half = keys.size() / 2;
  std::nth_element(keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(half), keys.end());
  parallel_each(2, [&](std::int64_t side) { parallel_sort(side == 0 ? keys.first(half) : keys.subspan(half)); });
}

/// What the calling thread does alone counts as serial, though the others work meanwhile.
void side_by_side(const std::function<void()>& here, const std::function<void()>& elsewhere) {
  const Times first = timed(here);
  const Times second = timed(elsewhere);
  total.saved += std::min(first.work - first.saved, second.work - second.saved);
}

}  // namespace doline

int main() {
  using namespace doline;
  with_threads(pretended_threads, [] {
    EvolutionOptions raters = defaults_for(Kind::rater);
    raters.game.board = {8, 8};
    EvolutionOptions nets = defaults_for(Kind::net);
    nets.game.board = {8, 8};
    nets.lessons = 128;
    const std::pair<const char*, std::string> figures[] = {
        {"4096 classic programs", generation_figures(bench::plain_classic(4096), 1, 1)},
        {"64 islands of classic", generation_figures(bench::plain_classic(256), 64, 50, 2)},
        {"128 islands of raters", generation_figures(raters, 128, 10, 3)},
        {"64 islands of nets", generation_figures(nets, 64, 2, 2)},
        {"sweep", figures_of([] { std::ignore = run_sweep({{.samples = 64}}, {}, {}); })}};
    JsonWriter json([](std::string_view text) { fmt::print("{}", text); });
    json.object();
    for (const auto& [name, text] : figures) json.encoded(name, text);
    json.end();
  });
}
