#include "cli/sweep_report.hpp"

#include <fmt/format.h>

#include <array>

#include "io/base/spool.hpp"

namespace doline::cli {
namespace {

/// With this many curves the table is of use only in a file, so it is left out when there is one.
constexpr std::int64_t longest_table = 1000;

std::string with_error(Bound bound) {
  return fmt::format("{:.4f} {:<7}", bound.fill, bound.error > 0 ? fmt::format("±{:.4f}", bound.error) : "");
}

std::string table_line(const std::array<std::string, 8>& fields) {
  return std::string(trim(fmt::format("|{:<22}{:<5}{:>11}{:>7}   {:<16}{:<16}{:<8}{}", fields[0], fields[1], fields[2],
                                      fields[3], fields[4], fields[5], fields[6], fields[7]))
                         .substr(1)) +
         '\n';
}

std::string table_lines(const Curve& curve) {
  const Rule rule = curve.key.stage.rule;
  std::array<std::string, 8> fields{to_string(rule),
                                    as_threshold(rule) ? short_name(rule) : "",
                                    to_string(curve.key.size),
                                    std::to_string(curve.key.stage.steps),
                                    "none",
                                    "",
                                    "",
                                    curve.percolation ? with_error(*curve.percolation) : ""};
  std::string text = curve.intervals.empty() ? table_line(fields) : "";
  for (const auto& [low, high] : curve.intervals) {
    fields[4] = with_error(low);
    fields[5] = with_error(high);
    fields[6] = fmt::format("{:.3f}", high.fill - low.fill);
    text += table_line(std::exchange(fields, {}));
  }
  return text;
}

}  // namespace

void report_sweep(Console& console, const std::vector<std::string>& outputs,
                  const std::function<SweepOutcome(const SweepHooks&)>& run) {
  const bool json = console.options().json;
  const auto tabled = [&](const SweepPlan& plan) {
    return !json &&
           (outputs.empty() || (!console.options().quiet && plan.caves() / plan.caves_per_curve() <= longest_table));
  };
  Spool spool;
  JsonWriter curves(spool.sink());
  const SweepOutcome outcome = run({[&](const SweepPlan& plan, const Curve& curve) {
    if (json) write_curve(curves, plan, curve);
    if (tabled(plan)) spool.write(table_lines(curve));
  }});

  const SweepOptions& options = outcome.plan.options;
  if (tabled(outcome.plan)) {
    console.say(fmt::format(
        "Fills that give a wall share of {} to {}{}, with 95% errors:", options.band_low, options.band_high,
        options.min_connected > 0 ? fmt::format(" and {} of the floor in one region", options.min_connected) : ""));
    console.answer(
        table_line({"rule", "D,B", "size", "steps", "from", "to", "width", options.measure ? "percolation" : ""}));
    spool.replay(print);
  }
  console.say(fmt::format("{} in {}; seed {}, digest {}.", counted(outcome.plan.caves(), "cave"),
                          format_seconds(console.seconds()), options.seed, outcome.digest));
  console.say_written(outputs);
  console.report([&](JsonWriter& out) {
    write_sweep_head(out, outcome.plan);
    out.values({{"digest", outcome.digest}, {"files", outputs}}).list("rules");
    spool.replay(print);
    out.end();
  });
}

}  // namespace doline::cli
