#include "run/across/bench_run.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <numeric>

#include "io/base/version.hpp"
#include "kernels/devices.hpp"
#include "run/across/workloads.hpp"

namespace doline {
namespace {

/// 1, then doubling, or quadrupling on a large machine, and then all.
std::vector<std::int64_t> thread_counts(int most) {
  const int factor = most > 16 ? 4 : 2;
  std::vector<std::int64_t> counts;
  for (int count = 1; count < most; count *= factor) counts.push_back(count);
  counts.push_back(most);
  return counts;
}

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return "unknown";
}

#ifdef __clang__
constexpr const char* compiler_name = __VERSION__;
#else
constexpr const char* compiler_name = "g++ " __VERSION__;
#endif

/// One benchmark on one number of threads.
struct Timing {
  int threads;
  Workload workload{};
  std::vector<double> rates{};
};

double mean_rate(const Timing& timing) {
  return std::reduce(timing.rates.begin(), timing.rates.end()) / static_cast<double>(timing.rates.size());
}

/// Two and a half standard deviations of its turns, as a share of their mean.
double scatter_of(const Timing& timing) {
  const double mean = mean_rate(timing);
  double squares = 0;
  for (const double rate : timing.rates) squares += (rate - mean) * (rate - mean);
  return 2.5 * std::sqrt(squares / std::max(static_cast<double>(timing.rates.size()) - 1, 1.0)) / mean;
}

}  // namespace

BenchReport run_bench(double seconds, const Context& context) {
  const auto now = [start = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  BenchReport report{
      {{"signature", signature(context)},
       {"cpu", cpu_name()},
       {"compiler", compiler_name},
       {"version", std::string(version())},
       {"date", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))}},
      context.device.is_cpu() ? thread_counts(thread_count()) : std::vector<std::int64_t>{thread_count()}};
  std::vector<Timing> timings;
  for (const Benchmark& benchmark : benchmarks(context.device)) {
    for (const std::int64_t threads : report.thread_counts) {
      Timing& timing = timings.emplace_back(Timing{static_cast<int>(threads)});
      const int scale = context.device.is_cpu() ? timing.threads : info_of(context.device).compute_units;
      with_threads(timing.threads, [&] { timing.workload = benchmark.set_up(std::min(scale, 256), context.silent()); });
      if (!context.device.is_cpu()) timing.workload.run();  // The first run compiles its kernels.
    }
  }
  for (double round = 0; timings[0].rates.empty() || now() + round / 2 < seconds;) {
    const double began = now();
    for (Timing& timing : timings) {
      context.poll(
          {static_cast<std::int64_t>(std::min(now(), seconds)), static_cast<std::int64_t>(seconds) + 1, "second"});
      with_threads(timing.threads, [&] {
        const double start = now();
        timing.workload.run();
        timing.rates.push_back(timing.workload.items / (now() - start));
      });
    }
    round = now() - began;
  }
  // A machine's load comes in spells that outlast a run, so the turns are no independent samples, and their mean is
  // hardly surer than any one. A benchmark that met no spell this time may meet one next time, as the others did.
  double usual_scatter = 0;
  for (const Timing& timing : timings) usual_scatter += scatter_of(timing) / static_cast<double>(timings.size());
  const double least_spread = std::max(usual_scatter, 0.05 + 0.5 / std::pow(timings[0].rates.size(), 2));
  auto timing = timings.begin();
  for (const Benchmark& benchmark : benchmarks(context.device)) {
    WorkloadRates& row = report.workloads.emplace_back(WorkloadRates{benchmark.name, benchmark.unit});
    for (; row.rates.size() < report.thread_counts.size(); ++timing) {
      row.rates.push_back(mean_rate(*timing));
      row.spreads.push_back(std::max(least_spread, scatter_of(*timing)));
    }
  }
  return report;
}

std::vector<RateChange> compare_rates(const BenchReport& old, const BenchReport& now) {
  std::vector<RateChange> changes;
  for (const WorkloadRates& row : now.workloads) {
    const auto before = std::ranges::find(old.workloads, row.name, &WorkloadRates::name);
    for (std::size_t i = 0; before != old.workloads.end() && i < row.rates.size(); ++i) {
      const auto place = static_cast<std::size_t>(std::ranges::find(old.thread_counts, now.thread_counts[i]) -
                                                  old.thread_counts.begin());
      if (place == old.thread_counts.size()) continue;
      const double ratio = row.rates[i] / before->rates[place];
      const double spread = std::max(row.spreads[i], before->spreads[place]);
      changes.push_back({row.name, now.thread_counts[i], ratio, std::abs(ratio - 1) > spread});
    }
  }
  return changes;
}

}  // namespace doline
