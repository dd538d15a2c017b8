#include "io/base/bench_file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "kernels/base/refuse.hpp"

namespace doline {

void write_bench(JsonWriter& json, const BenchReport& report) {
  json.values(report.about).value("thread_counts", report.thread_counts).list("workloads");
  for (const auto& [name, unit, rates, spreads] : report.workloads)
    json.object().values({{"name", name}, {"unit", unit}}).numbers("rates", rates).numbers("spreads", spreads).end();
  json.end();
}

BenchReport parse_bench(std::string_view text) {
  BenchReport report;
  try {
    const auto all = nlohmann::json::parse(text);
    all.at("thread_counts").get_to(report.thread_counts);
    for (const char* name : {"signature", "cpu", "isa", "compiler", "version", "date"}) {
      if (all.contains(name)) report.about.emplace_back(name, all[name].get<std::string>());
    }
    for (const nlohmann::json& workload : all.at("workloads")) {
      WorkloadRates& row = report.workloads.emplace_back(WorkloadRates{workload.at("name"), workload.at("unit")});
      workload.at("rates").get_to(row.rates);
      row.spreads = workload.value("spreads", std::vector<double>(row.rates.size()));
      if (row.rates.size() != report.thread_counts.size() || row.spreads.size() != row.rates.size() ||
          std::ranges::any_of(row.rates, [](double rate) { return rate < 1e-9; }))
        refuse("does not have a positive rate for each workload and thread count");
    }
  } catch (const nlohmann::json::exception&) {
    refuse("is not the complete JSON output of doline bench");
  }
  return report;
}

}  // namespace doline
