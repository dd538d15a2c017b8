#include <fmt/format.h>

#include <cmath>

#include "cli/command.hpp"
#include "io/spool.hpp"
#include "io/sweep_file.hpp"
#include "run/sweep_run.hpp"

namespace doline::cli {
namespace {

/// With this many curves the table is of use only in a file, so it is left out when there is one.
constexpr std::int64_t longest_table = 1000;

std::string with_error(Bound bound) {
  return fmt::format("{:.4f} {:<7}", bound.fill, bound.error > 0 ? fmt::format("±{:.4f}", bound.error) : "");
}

std::string table_line(const std::array<std::string, 8>& cells) {
  return std::string(trim(fmt::format("|{:<22}{:<5}{:>11}{:>7}   {:<16}{:<16}{:<8}{}", cells[0], cells[1], cells[2],
                                      cells[3], cells[4], cells[5], cells[6], cells[7]))
                         .substr(1)) +
         '\n';
}

std::string table_lines(const Curve& curve) {
  const Rule rule = curve.key.stage.rule;
  std::array<std::string, 8> cells{to_string(rule),
                                   as_threshold(rule) ? short_name(rule) : "",
                                   to_string(curve.key.size),
                                   std::to_string(curve.key.stage.steps),
                                   "none",
                                   "",
                                   "",
                                   curve.percolation ? with_error(*curve.percolation) : ""};
  std::string text = curve.intervals.empty() ? table_line(cells) : "";
  for (const auto& [low, high] : curve.intervals) {
    cells[4] = with_error(low);
    cells[5] = with_error(high);
    cells[6] = fmt::format("{:.3f}", high.fill - low.fill);
    text += table_line(std::exchange(cells, {}));
  }
  return text;
}

class SweepCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "sweep",
            .summary = "Measure caves over rules and fills, and find each rule's interesting interval",
            .operands = "",
            .examples = {"--fill 0:1:0.01 --size 256 --steps 7 --edge wrap --samples 32 -o classic.h5",
                         "--rules threshold -o atlas.csv -o atlas.png",
                         "--rule 3,4 --fill 0.40:0.47:0.005 --size 128,512 --measure",
                         "--rules all --fill 0.1:0.9:0.1 --size 64 --checkpoint all --dry-run"}};
  }

  Settings settings() override {
    return settings_of(request_) +
           Settings{switch_setting("dry_run", dry_run_,
                                   "Only tell how many caves, how much time and how much disk it will take")};
  }

  int run(const Call& call, Console& console) override {
    request_.given = call.given;
    dry_run_ ? estimate(console) : sweep(console);
    return 0;
  }

 private:
  void estimate(Console& console) const {
    const SweepEstimate estimate = estimate_sweep(request_, console.context());
    console.answer(fmt::format("{}: about {} on {}, and {} of disk.\n", counted(estimate.caves, "cave"),
                               format_seconds(estimate.seconds), counted(console.options().threads, "thread"),
                               format_bytes(estimate.bytes)));
    console.report({{"caves", estimate.caves},
                    {"estimated_seconds", estimate.seconds},
                    {"estimated_bytes", static_cast<std::int64_t>(estimate.bytes)}});
  }

  /// What is printed waits on disk until the sweep is whole, so that a failure leaves no half of a JSON object.
  void sweep(Console& console) const {
    const bool json = console.options().json;
    const auto tabled = [&](const SweepPlan& plan) {
      return !json && (request_.outputs.empty() ||
                       (!console.options().quiet && plan.caves() / plan.caves_per_curve() <= longest_table));
    };
    Spool spool;
    JsonWriter curves(spool.sink());
    const SweepOutcome outcome = run_sweep(request_, console.context(), [&](const SweepPlan& plan, const Curve& curve) {
      if (json) write_curve(curves, plan, curve);
      if (tabled(plan)) spool.write(table_lines(curve));
    });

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
    if (!request_.outputs.empty()) console.say("wrote " + join(request_.outputs, ", "));
    console.report([&](JsonWriter& out) {
      write_sweep_head(out, outcome.plan);
      out.values({{"digest", outcome.digest}, {"files", request_.outputs}}).list("rules");
      spool.replay(print);
      out.end();
    });
  }

  SweepRequest request_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace doline::cli
