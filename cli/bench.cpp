#include <fmt/format.h>

#include <algorithm>

#include "cli/command.hpp"
#include "run/across/workloads.hpp"

namespace doline::cli {
namespace {

/// 1, then doubling, or quadrupling on a large machine, and then all.
std::vector<std::int64_t> thread_counts(int most) {
  std::vector<std::int64_t> counts;
  for (int count = 1; count<most; count *= most> 16 ? 4 : 2) counts.push_back(count);
  counts.push_back(most);
  return counts;
}

/// Other load only ever slows a run, so this is the best of as many as fit before `until`.
double best_rate(const Workload& workload, int threads, double until, const Console& console) {
  double best = 0;
  with_threads(threads, [&] {
    const Exercise exercise = workload.set_up(std::min(threads, 256), console.context().isa);
    do {
      console.context().stop_if_cancelled();
      const double start = console.seconds();
      exercise.run();
      best = std::max(best, exercise.items / (console.seconds() - start));
    } while (console.seconds() < until);
  });
  return best;
}

std::string rate_text(double rate) {
  if (rate >= 1e9) return fmt::format("{:.1f} G", rate / 1e9);
  return rate >= 1e6 ? fmt::format("{:.1f} M", rate / 1e6) : fmt::format("{:.1f} k", rate / 1e3);
}

class BenchCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "bench",
            .summary = "Measure this machine's throughput, and print a signature of the results",
            .operands = "",
            .examples = {"--threads 8", "--isa avx2 --time 1m --json"}};
  }

  Settings settings() override {
    return {{"time", "TIME", "About how long to measure for",
             [&](std::string_view text) { time_ = parse_seconds(text); },
             [&] { return Value(fmt::format("{}s", time_)); }}};
  }

  int run(const Call& /*call*/, Console& console) override {
    const std::string sign = signature(console.context());
    const std::vector<std::int64_t> counts = thread_counts(console.options().threads);
    const std::vector<Workload> all = workloads();
    const double slot = (time_ - console.seconds()) / static_cast<double>(all.size() * counts.size());
    double until = console.seconds();

    std::string heading = fmt::format("{:<34}{:<14}", "On " + to_string(console.options().isa), "a second");
    for (const std::int64_t count : counts)
      heading += fmt::format("{:>{}}", counted(count, "thread"), count == 1 ? 10 : 18);
    console.answer(heading + '\n');
    std::vector<std::vector<double>> rates;
    for (const Workload& workload : all) {
      std::vector<double>& row = rates.emplace_back();
      std::string line = fmt::format("{:<34}{:<14}", workload.description, workload.unit);
      for (const std::int64_t count : counts) {
        row.push_back(best_rate(workload, static_cast<int>(count), until += slot, console));
        line += fmt::format("{:>10}", rate_text(row.back()));
        if (count > 1) line += fmt::format("{:>8}", fmt::format("x{:.2f}", row.back() / row.front()));
      }
      console.answer(line + '\n');
      flush_output();
    }
    console.answer(fmt::format("signature {}\n", sign));
    console.report([&](JsonWriter& json) {
      json.values({{"signature", sign}, {"thread_counts", counts}}).list("workloads");
      for (std::size_t i = 0; i < all.size(); ++i)
        json.object().values({{"name", all[i].name}, {"unit", all[i].unit}}).numbers("rates", rates[i]).end();
      json.end();
    });
    return 0;
  }

 private:
  double time_ = 10;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace doline::cli
