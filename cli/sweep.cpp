#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/safekeeping.hpp"
#include "cli/sweep_report.hpp"
#include "kernels/base/refuse.hpp"
#include "run/sweep/like_run.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline::cli {
namespace {

class SweepCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "sweep",
            .summary = "Measure many caves over rules and fills, and find the fills that give good caves",
            .operands = "",
            .examples = {"--fill 0:1:0.01 --size 256 --steps 7 --edge wrap --samples 32 -o classic.h5",
                         "--like cave.png -o recipes.png", "--rules threshold -o atlas.csv -o atlas.png",
                         "--rule 3,4 --fill 0.40:0.47:0.005 --size 128,512 --measure",
                         "--rule 3,4 --threshold --samples 10000 -o threshold.h5",
                         "--rules all --fill 0.1:0.9:0.1 --size 64 --checkpoint all --dry-run"},
            .takes_device = true};
  }

  Settings settings() override {
    return settings_of(request_) +
           Settings{safekeeping_.setting(),
                    switch_setting("dry_run", dry_run_,
                                   "Only print the number of caves, and estimates of the time and disk space")};
  }

  int run(const Call& call, Console& console) override {
    request_.given = call.given;
    safekeeping_.arrange(request_.run, "sweep", console);
    if (!request_.like.empty()) {
      search(console);
    } else if (dry_run_) {
      estimate(console);
    } else {
      sweep(console);
    }
    return 0;
  }

 private:
  void search(Console& console) const {
    constexpr std::size_t recipes_shown = 10;
    if (dry_run_) refuse("`dry_run` cannot be used with `like`, since it estimates only a sweep; leave it out");
    const FoundRecipes found = find_like(request_, console.context());
    console.say("Recipes whose caves look most like the example, best first:");
    for (const Resemblance& one : std::span(found.best).first(std::min(found.best.size(), recipes_shown)))
      console.answer(fmt::format("{}  # distance {:.3f}\n", command_for(one), one.distance));
    const std::string usual = fmt::format(
        "two caves of the first recipe differ by {:.3f}, and a close match is within twice that", found.usual_distance);
    if (found.is_close) {
      console.say(fmt::format("The first is a close match: {}.", usual));
    } else {
      console.context().warn(phrase("no recipe is a close match: {}; try other `steps`, such as `steps=1:10`{}", usual,
                                    request_.options.rules == "all" ? "" : phrase(", or `rules=all`")));
    }
    console.say_written(request_.outputs);
    console.report([&](JsonWriter& json) {
      write_found_recipes(json, found);
      json.value("files", request_.outputs);
    });
  }

  void estimate(Console& console) const {
    const SweepEstimate estimate = estimate_sweep(request_, console.context());
    console.answer(fmt::format("{}: about {} on {}, and {} of disk.\n", counted(estimate.caves, "cave"),
                               format_seconds(estimate.seconds), counted(console.options().threads, "thread"),
                               format_bytes(estimate.bytes)));
    console.report({{"caves", estimate.caves},
                    {"estimated_seconds", estimate.seconds},
                    {"estimated_bytes", static_cast<std::int64_t>(estimate.bytes)}});
  }

  void sweep(Console& console) const {
    const auto run = [&](const SweepHooks& hooks) {
      return run_sweep(request_, hooks, console.context(), console.communicator());
    };
    if (!request_.shard.wanted) return report_sweep(console, request_.outputs, run);
    const SweepPlan plan = run({}).plan;
    console.say(fmt::format("Shard {}: {} in {}. When all are done, join their folders with doline merge.",
                            to_string(request_.shard), counted(request_.shard.rows(plan), "cave"),
                            format_seconds(console.seconds())));
    console.report({{"shard", to_string(request_.shard)},
                    {"seed", plan.options.seed},
                    {"caves", request_.shard.rows(plan)},
                    {"checkpoint", request_.run.checkpoint}});
  }

  SweepRequest request_;
  Safekeeping safekeeping_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace doline::cli
