// Times a device beside all the CPU's threads, on the work that docs/gpu.md has targets for, and checks that both
// agree.
//
//   doline_gpu_speed DEVICE [SIDE]    SIDE is 65536 by default, and the work shrinks with it
//   doline_gpu_speed --source RULE    prints the program that steps that rule, for nvcc
#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "cave/step/backend.hpp"
#include "cave/sweep/sweep_rows.hpp"
#include "kernels/base/text.hpp"
#include "kernels/devices.hpp"
#include "kernels/gpu/accelerator.hpp"
#include "kernels/gpu/strips.hpp"

namespace doline {
namespace {

struct TimedWork {
  std::string name;
  double updates;
  std::function<std::uint64_t(const Context&)> run;  ///< Gives a digest.
};

TimedWork cave_work(const std::string& name, const Recipe& recipe) {
  return {name, static_cast<double>(recipe.size.cells()) * static_cast<double>(recipe.total_steps()),
          [=](const Context& context) { return backend_of(context).count(recipe, context).hash; }};
}

/// Of the first rules of all, if `share` is below 1.
TimedWork sweep_work(const std::string& name, const SweepOptions& options, double share) {
  const SweepPlan plan(options);
  const auto rows = std::max<std::int64_t>(std::llround(share * static_cast<double>(plan.rows())), 1);
  return {name, static_cast<double>(rows * plan.sizes[0].cells() * plan.steps[0]), [=](const Context& context) {
            Digest digest;
            sweep_rows(
                plan, {0, rows}, [&](SweepRow row) { digest.add(row[walls_field]); }, context);
            return digest.value();
          }};
}

/// The best of some runs. The first may have to compile.
double rate_of(const TimedWork& work, const Context& context, int runs, std::uint64_t& digest) {
  double best = 0;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    digest = work.run(context);
    best =
        std::max(best, work.updates / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

bool compare_with_cpu(Device device, std::int64_t side) {
  const Extent size{side, side};
  const double share = static_cast<double>(size.cells()) / 0x1p32;
  const auto soup = [&](const char* rule) {
    return Recipe{.size = size, .stages = {{parse_rule(rule), 1024}}, .seed = 1};
  };
  const std::vector<TimedWork> all{
      cave_work("Life, 1024 steps", soup("life")), cave_work("B25/S036, of six gates", soup("B25/S036")),
      cave_work("fill and 7 steps", {.size = {side, 4 * side}, .seed = 1}),
      sweep_work("a sweep of all rules on 256x256", {.rules = "all", .fill = {"0.1:0.9:0.1"}, .samples = 1, .seed = 1},
                 share),
      sweep_work("a sweep of 1001 fills, on levels", {.fill = {"0:1:0.001"}, .samples = 1024, .seed = 1}, share)};

  const DeviceInfo& info = info_of(device);
  const Strips strips(size, Strips::most_steps, accelerator_of(device).tuning.busy_items);
  fmt::print("{} ({}) beside {} with {}. Caves are {}, and a pass keeps {:.1f}% of the cells that it computes.\n\n",
             info.name, info.driver, counted(thread_count(), "thread"), to_string(best_isa()), to_string(size),
             100 * strips.kept_share(size, Strips::most_steps));
  fmt::print(
      "| billion cell updates a second | device | over its Life | CPU | device over CPU |\n|---|---|---|---|---|\n");
  bool agree = true;
  for (double life_rate = 0; const TimedWork& work : all) {
    std::uint64_t digest = 0;
    std::uint64_t expected = 0;
    const double rate = rate_of(work, {.device = device}, 4, digest);
    const double cpu_rate = rate_of(work, {}, 2, expected);
    if (life_rate == 0) life_rate = rate;
    fmt::print("| {} | {:.1f} | {:.2f} | {:.1f} | {:.2f}{} |\n", work.name, rate / 1e9, rate / life_rate,
               cpu_rate / 1e9, rate / cpu_rate, digest == expected ? "" : ", WITH ANOTHER RESULT");
    std::fflush(stdout);
    agree = agree && digest == expected;
  }
  return agree;
}

}  // namespace
}  // namespace doline

int main(int argc, char** argv) {
  using namespace doline;
  const std::vector<std::string> words(argv + 1, argv + argc);
  try {
    if (words.size() == 2 && words[0] == "--source") {
      fmt::print("{}", source_of(strip_program(parse_rule(words[1]), Strips::most_steps)));
      return 0;
    }
    if (words.empty() || words.size() > 2 || parse_device(words[0]).is_cpu())
      throw InputError("give a device and perhaps a side, or --source and a rule");
    const std::int64_t side = words.size() == 2 ? parse_integer(words[1], 256, 65536) : 65536;
    return compare_with_cpu(resolved(parse_device(words[0])), side) ? 0 : 1;
  } catch (const Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
