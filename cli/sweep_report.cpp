#include "cli/sweep_report.hpp"

#include <fmt/ranges.h>

#include <array>
#include <map>

#include "io/base/spool.hpp"

namespace doline::cli {
namespace {

/// With this many curves the table is of use only in a file, so it is left out when there is one.
constexpr std::int64_t longest_table = 1000;

/// To four decimals, or to more where rounding would take much off the error.
std::string with_error(Bound bound) {
  if (!(bound.error > 0)) return fmt::format("{:.4f}", bound.fill);
  const int decimals = bound.error < 2e-4 ? 5 : 4;
  return fmt::format("{:.{}f} ±{:.{}f}", bound.fill, decimals, std::max(bound.error, 2e-5), decimals);
}

/// With a newline in place of its last spaces.
std::string ended(std::string line) { return line.erase(line.find_last_not_of(' ') + 1) + '\n'; }

/// The columns of the rule and of D,B, which are longer the more neighbours a cell has.
std::string rule_columns(Lattice lattice, const std::string& rule, const std::string& limits) {
  return fmt::format("{:<{}} {:<{}}", rule, lattice.is_wide() ? 35 : 21, limits, lattice.is_wide() ? 9 : 5);
}

std::string table_line(const SweepPlan& plan, const std::array<std::string, 9>& fields) {
  const Lattice lattice = plan.lattice();
  const bool measured = plan.options.measure;
  return ended(rule_columns(lattice, fields[0], fields[1]) +
               fmt::format("{:>{}}{:>7}   {:<15} {:<15} {:<8}{:<{}}{}", fields[2], lattice.is_3d() ? 15 : 11, fields[3],
                           fields[4], fields[5], fields[6], fields[7], measured ? 18 : 0, fields[8]));
}

/// The table's first two columns. A longer recipe is the only one of its sweep, and would not fit.
std::array<std::string, 2> names_of(Rule rule, const std::vector<Stage>& stages) {
  if (!stages.empty()) return {counted(std::ssize(stages), "stage"), ""};
  return {to_string(rule), as_threshold(rule) ? short_name(rule) : ""};
}

/// With two digits of its error.
std::string with_error(const std::optional<Estimate>& estimate, const char* missing) {
  if (!estimate) return missing;
  int decimals = 2;
  for (double unit = 0.1; unit > estimate->error && decimals < 9; unit /= 10) ++decimals;
  return fmt::format("{:.{}f} ±{:.{}f}", estimate->value, decimals, estimate->error, decimals);
}

void print_thresholds(Console& console, const SweepPlan& plan, const std::vector<PercolationThreshold>& thresholds) {
  const auto line = [&](const std::array<std::string, 2>& names, const std::string& steps, const std::string& fill,
                        const std::string& nu) {
    console.answer(
        ended(rule_columns(plan.lattice(), names[0], names[1]) + fmt::format("{:>6}   {:<24}{}", steps, fill, nu)));
  };
  console.say("Fills at which the floor of an infinite cave stops percolating, with 95% errors:");
  line({"rule", "D,B"}, "steps", "threshold", "nu");
  for (const PercolationThreshold& threshold : thresholds) {
    const char* missing = threshold.drifts() ? "drifts with size" : threshold.monotone ? "none" : "none in these fills";
    line(names_of(threshold.stage.rule, threshold.stages), to_text(steps_value(threshold.stage)),
         with_error(threshold.fill, missing), with_error(threshold.nu, ""));
    if (!threshold.drifts()) continue;
    for (const Transition& size : threshold.sizes)
      line({fmt::format("  at {}", to_string(plan.size_with_side(size.side))), ""}, "",
           with_error(size.wrapping, "none"), "");
  }
}

std::string table_lines(const SweepPlan& plan, const Curve& curve) {
  const auto [rule, limits] = names_of(curve.key.stage.rule, curve.key.stages);
  std::array<std::string, 9> fields{rule,
                                    limits,
                                    to_string(curve.key.size),
                                    to_text(steps_value(curve.key.stage)),
                                    "none",
                                    "",
                                    "",
                                    curve.percolation ? with_error(*curve.percolation) : "",
                                    curve.behavior};
  std::string text = curve.intervals.empty() ? table_line(plan, fields) : "";
  for (const auto& [low, high] : curve.intervals) {
    fields[4] = with_error(low);
    fields[5] = with_error(high);
    fields[6] = fmt::format("{:.3f}", high.fill - low.fill);
    text += table_line(plan, std::exchange(fields, {}));
  }
  return text;
}

}  // namespace

void report_sweep(Console& console, const std::vector<std::string>& outputs,
                  const std::function<SweepOutcome(const SweepHooks&)>& run) {
  const bool json = console.options().json;
  const auto tabled = [&](const SweepPlan& plan) {
    return !json && (outputs.empty() || (!console.options().quiet && plan.curves() <= longest_table));
  };
  Spool spool;
  JsonWriter curves(spool.sink());
  std::map<std::string, std::int64_t> behaviors;
  SweepHooks hooks;
  hooks.curve = [&](const SweepPlan& plan, const Curve& curve) {
    if (!curve.behavior.empty()) ++behaviors[curve.behavior];
    if (json) write_curve(curves, plan, curve);
    if (tabled(plan)) spool.write(table_lines(plan, curve));
  };
  hooks.deliver = [&](const SweepOutcome& outcome) {
    const SweepOptions& options = outcome.plan.options;
    if (tabled(outcome.plan)) {
      console.say(fmt::format(
          "Fills that give a wall density of {} to {}{}, with 95% errors:", options.band_low, options.band_high,
          options.min_connected > 0 ? fmt::format(" and {} of the floor in one region", options.min_connected) : ""));
      console.answer(table_line(
          outcome.plan, {"rule", "D,B", "size", "steps", "from", "to", "width", options.measure ? "percolation" : "",
                         outcome.plan.layout.period ? "behavior" : ""}));
      spool.replay(print);
      if (options.threshold) print_thresholds(console, outcome.plan, outcome.thresholds);
    }
    if (!behaviors.empty()) {
      std::vector<std::string> counts(behavior_names.size());
      for (auto count = counts.begin(); const char* name : behavior_names)
        *count++ = fmt::format("{} {}", name, behaviors[name]);
      console.say(fmt::format("Number of curves with each behaviour: {}.", fmt::join(counts, ", ")));
    }
    console.say(fmt::format("{} in {}; seed {}, digest {}.", counted(outcome.plan.rows(), "cave"),
                            format_seconds(console.seconds()), options.seed, outcome.digest));
    console.say_written(outputs);
    console.report([&](JsonWriter& out) {
      write_sweep_head(out, outcome.plan);
      out.values({{"digest", outcome.digest}, {"files", outputs}});
      if (options.threshold) write_thresholds(out, outcome.thresholds);
      out.list("rules");
      spool.replay(print);
      out.end();
    });
    flush_output();
  };
  run(hooks);
}

}  // namespace doline::cli
