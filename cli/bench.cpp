#include <fmt/format.h>

#include <algorithm>

#include "cli/command.hpp"
#include "io/base/input_file.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/devices.hpp"
#include "kernels/gpu/driver.hpp"
#include "run/across/bench_run.hpp"
#include "run/across/workloads.hpp"

namespace doline::cli {
namespace {

constexpr Key bench_time{"time"};
constexpr Key bench_compare{"compare"};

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

std::string rate_table(const BenchReport& report, const Context& context) {
  const std::string place = context.device.is_cpu() ? to_string(context.isa) : to_string(context.device);
  std::string text = fmt::format("{:<34}{:<14}", "On " + place, "a second");
  for (const std::int64_t count : report.thread_counts)
    text += fmt::format("{:>{}}", counted(count, "thread"), count == 1 ? 13 : 19);
  const std::vector<Benchmark> all = benchmarks(context.device);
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
                     ? "A * marks a change that is larger than the noise. Up to one rate in ten is marked by chance.\n"
                     : "No change is larger than the noise.\n");
}

std::string device_line(const DeviceInfo& device) {
  return fmt::format("opencl:{}  {} ({}), {}, {}; {}", device.number, device.name,
                     device.is_gpu ? "a GPU" : "not a GPU", counted(device.compute_units, "compute unit"),
                     format_bytes(static_cast<double>(device.memory)), device.driver);
}

void show_devices(Console& console) {
  for (const DeviceInfo& device : list_devices()) console.answer(device_line(device) + '\n');
  if (list_devices().empty()) console.answer(fmt::format("None: {}.\n", found_devices().why_none));
  console.report([](JsonWriter& json) {
    json.list("devices");
    for (const DeviceInfo& device : list_devices()) {
      json.object()
          .values({{"device", to_string(Device{Device::Kind::opencl, device.number})},
                   {"name", device.name},
                   {"driver", device.driver},
                   {"gpu", device.is_gpu},
                   {"compute_units", std::int64_t{device.compute_units}},
                   {"memory", device.memory},
                   {"largest_buffer", device.largest_buffer}})
          .end();
    }
    json.end();
  });
}

class BenchCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "bench",
            .summary = "Measure this machine's throughput, and print a signature of the results",
            .operands = "",
            .examples = {"--threads 8", "--isa avx2 --time 1m --json >old.json", "--compare old.json", "--devices",
                         "--device gpu --compare old.json"},
            .takes_device = true};
  }

  Settings settings() override {
    return {time_setting(bench_time, time_, "About how long to measure for"),
            path_setting(bench_compare, "OLD.json", compare_, "Also compare each rate with the JSON of an earlier run"),
            switch_setting("devices", lists_devices_, "List the OpenCL devices, and measure nothing")
                .instead_of({bench_time, bench_compare}, "it only lists the devices")};
  }

  int run(const Call& /*call*/, Console& console) override {
    if (lists_devices_) {
      show_devices(console);
      return 0;
    }
    const BenchReport old =
        compare_.empty() ? BenchReport() : blame(compare_, [&] { return parse_bench(read_text(compare_, 1 << 20)); });
    const BenchReport report = run_bench(time_, console.context());
    const Value signature = lookup(report.about, "signature");
    console.say(machine_line(report.about));
    if (const Device device = console.context().device; !device.is_cpu()) console.say(device_line(info_of(device)));
    console.answer(rate_table(report, console.context()) + fmt::format("signature {}\n", to_text(signature)));
    const std::vector<RateChange> changes = compare_rates(old, report);
    if (!compare_.empty()) {
      if (lookup(old.about, "signature") != signature)
        console.context().warn(
            phrase("{} has a different signature, so one of the two builds gives wrong results", compare_));
      for (const WorkloadRates& row : old.workloads) {
        if (std::ranges::count(changes, row.name, &RateChange::name) == 0 && console.context().device.is_cpu())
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
  bool lists_devices_ = false;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace doline::cli
