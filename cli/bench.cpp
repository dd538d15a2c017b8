#include <fmt/format.h>

#include <algorithm>

#include "cli/command.hpp"
#include "io/base/input_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/across/bench_run.hpp"
#include "run/across/workloads.hpp"

namespace doline::cli {
namespace {

std::string rate_text(double rate) {
  if (rate >= 1e12) return fmt::format("{:.2f} T", rate / 1e12);
  if (rate >= 1e9) return fmt::format("{:.1f} G", rate / 1e9);
  return rate >= 1e6 ? fmt::format("{:.2f} M", rate / 1e6) : fmt::format("{:.1f} k", rate / 1e3);
}

std::string machine_line(const Record& about) {
  std::string line;
  for (const char* name : {"cpu", "isa", "compiler", "version", "date"}) {
    const std::string text = to_text(lookup(about, name));
    if (!text.empty()) line += fmt::format("{}{}{}", line.empty() ? "" : ", ", name[0] == 'v' ? "doline " : "", text);
  }
  return printable(line);
}

std::string rate_table(const BenchReport& report, Isa isa) {
  std::string text = fmt::format("{:<34}{:<14}", "On " + to_string(isa), "a second");
  for (const std::int64_t count : report.thread_counts)
    text += fmt::format("{:>{}}", counted(count, "thread"), count == 1 ? 13 : 19);
  const std::vector<Benchmark> all = benchmarks();
  for (std::size_t row = 0; row < all.size(); ++row) {
    const auto& [name, unit, rates, spreads] = report.workloads[row];
    text += fmt::format("\n{:<34}{:<13}", all[row].description, unit);
    for (std::size_t i = 0; i < rates.size(); ++i) {
      text += fmt::format("{:>9}{:>5}", rate_text(rates[i]), fmt::format("±{:.0f}%", 100 * spreads[i]));
      if (i > 0) text += fmt::format("{:>5}", fmt::format("x{:.1f}", rates[i] / rates[0]));
    }
  }
  return text + '\n';
}

std::string change_table(const std::vector<RateChange>& changes) {
  std::string text;
  for (const Benchmark& benchmark : benchmarks()) {
    std::string cells;
    for (const auto& [name, threads, ratio, significant] : changes) {
      if (name == benchmark.name)
        cells += fmt::format("{:>12} x{:.2f}{}", counted(threads, "thread"), ratio, significant ? '*' : ' ');
    }
    if (!cells.empty()) text += fmt::format("{:<34}{}\n", benchmark.description, cells);
  }
  return text + (std::ranges::count(changes, true, &RateChange::significant) > 0
                     ? "A * marks a change that is more than noise. Up to one in ten is by chance.\n"
                     : "No change is more than noise.\n");
}

class BenchCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "bench",
            .summary = "Measure this machine's throughput, and print a signature of the results",
            .operands = "",
            .examples = {"--threads 8", "--isa avx2 --time 1m --json >old.json", "--compare old.json"}};
  }

  Settings settings() override {
    return {
        time_setting("time", time_, "About how long to measure for"),
        path_setting("compare", "OLD.json", compare_, "Also show each rate over that in the JSON of an earlier run")};
  }

  int run(const Call& /*call*/, Console& console) override {
    const BenchReport old =
        compare_.empty() ? BenchReport() : blame(compare_, [&] { return parse_bench(read_text(compare_, 1 << 20)); });
    const BenchReport report = run_bench(time_, console.context());
    const Value signature = lookup(report.about, "signature");
    console.say(machine_line(report.about));
    console.answer(rate_table(report, console.options().isa) + fmt::format("signature {}\n", to_text(signature)));
    const std::vector<RateChange> changes = compare_rates(old, report);
    if (!compare_.empty()) {
      if (lookup(old.about, "signature") != signature)
        console.context().warn(
            phrase("{} has another signature, so one of the two builds gives wrong results", compare_));
      for (const WorkloadRates& row : old.workloads) {
        if (std::ranges::count(changes, row.name, &RateChange::name) == 0)
          console.context().warn(
              phrase("{}: this run has nothing to compare with its {}", compare_, in_quotes(row.name)));
      }
      console.answer(
          fmt::format("\nAgainst {}: {}\n{}", printable(compare_), machine_line(old.about), change_table(changes)));
    }
    console.report([&](JsonWriter& json) {
      write_bench(json, report);
      if (compare_.empty()) return;
      json.list("comparison");
      for (const auto& [name, threads, ratio, significant] : changes)
        json.object()
            .values({{"name", name}, {"threads", threads}, {"ratio", ratio}, {"significant", significant}})
            .end();
      json.end();
    });
    return 0;
  }

 private:
  double time_ = 10;
  std::string compare_;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace doline::cli
