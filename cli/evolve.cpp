#include <algorithm>
#include <tuple>

#include "cli/command.hpp"
#include "cli/safekeeping.hpp"
#include "evolve/play/kinds.hpp"
#include "evolve/play/skills.hpp"
#include "io/game/evolution_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/evolve_run.hpp"

namespace doline::cli {
namespace {

/// A program with its parts set apart, and then their summaries together, where the terminal leaves them in view.
std::string readable_text(const Player& champion) {
  const Program* program = champion.policy().program();
  if (program == nullptr) return to_string(champion);
  const ProgramKind& kind = program_kind_of(program->kind);
  std::string summaries;
  for (const ProgramPart& part : kind.parts_of(*program)) {
    if (!part.summary.empty()) summaries += fmt::format("#   {}\n", part.summary);
  }
  return kind.listing_of(*program) +
         (summaries.empty()
              ? ""
              : "\n# Summary: the program tries these scans in order, and marks the first cell that it finds:\n" +
                    summaries);
}

class EvolveCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {
        .name = "evolve",
        .summary = "Evolve players of a board game by tournament",
        .operands = "",
        .most_operands = SIZE_MAX,
        .examples = {"--generations 10000 --checkpoint run -o champion.txt",
                     "--players rater --board 8x8 --checkpoint run --resume --time 8h -o champion.txt -o history.csv",
                     "--players net --board 8x8 --checkpoint nets -o net.h5"}};
  }

  Settings settings() override {
    return with_defaults_of_all_kinds(settings_of(request_)) + Settings{safekeeping_.setting()};
  }

  int run(const Call& call, Console& console) override {
    if (!call.operands.empty() && request_.start_from.empty()) {
      refuse("evolve got the unexpected argument {}; see doline evolve --help", in_quotes(call.operands[0]));
    }
    request_.start_from.insert(request_.start_from.end(), call.operands.begin(), call.operands.end());
    request_.given = call.given;
    request_.run.resumption = call.resumption;
    const bool prints = std::ranges::count(request_.outputs, "-") > 0;
    if (prints && console.options().json)
      refuse("-o - cannot be used with --json, whose output already contains the champion");
    if (prints) console.reserve_output();
    safekeeping_.arrange(request_.run, "evolve", console);
    if (request_.run.automatic) request_.run.automatic->holds_result = !hands_over_champion(console.options());
    request_.wrote_so_far = [&](const std::vector<std::string>& files) {
      console.say(fmt::format("wrote {}, with the champion so far", listed(files, "and")));
    };
    request_.deliver = [&](const Evolution& state) {
      report(state, console);
      flush_output();
    };
    std::ignore = run_evolution(request_, console.context(), {}, console.communicator());
    return 0;
  }

 private:
  [[nodiscard]] bool writes_champion() const {
    return std::ranges::any_of(request_.outputs,
                               [](const std::string& output) { return extension_of(output) != ".csv"; });
  }

  /// Whether an output, the summary or the JSON will have it.
  [[nodiscard]] bool hands_over_champion(const CommonOptions& options) const {
    const bool has_text = kind_of(request_.options.players).has_text;
    return writes_champion() || (has_text && (options.json || !options.quiet));
  }

  void report(const Evolution& state, Console& console) const {
    std::vector<std::string> files = request_.outputs;
    const bool prints = std::erase(files, "-") > 0;
    const FilterCounts& filters = state.filters;
    const Player best = state.best_player();
    const std::string champion = to_string(best);
    const PlayerKind& kind = kind_of(state.options.players);
    console.say(fmt::format("Of {}, {} passed the first filter, {} the second and {} the third.",
                            counted(filters.generated, fmt::format("random {}", kind.noun)), filters.passed_calls,
                            filters.passed_one_cell, filters.passed_min_fill));
    console.say(fmt::format("{} and {} in {}; seed {}, digest {}.", counted(state.generation, "generation"),
                            counted(state.matches, "game"), format_seconds(console.seconds()), state.options.seed,
                            state.digest()));
    if (state.stalled) {
      console.say(fmt::format(
          "The run stopped because the last {} found no better champion. To continue, resume it with --patience none.",
          counted(state.options.patience, "generation")));
    }
    if (state.reached_target())
      console.say("The run has reached its target. To continue, resume it with --target none.");
    if (const Gauge& gauge = state.gauge; gauge.games > 0) {
      console.say(fmt::format("The champion scored {:.2f} ±{:.2f} against random and {:.2f} ±{:.2f} against greedy.",
                              gauge.vs_random, gauge.vs_random_error, gauge.vs_greedy, gauge.vs_greedy_error));
      if (const std::string told = skills_text(gauge.skills); !told.empty())
        console.say(fmt::format("Against random it {}.", told));
    }
    console.say_written(files);
    if (prints) print(champion);
    if (!writes_champion() && !console.options().quiet) console.answer("\n" + readable_text(best));

    console.report([&](JsonWriter& json) {
      json.values({{"players", to_string(state.options.players)},
                   {"seed", state.options.seed},
                   {"generations", state.generation},
                   {"matches", state.matches},
                   {"digest", state.digest()},
                   {"champion", champion},
                   {"stalled", state.stalled},
                   {"reached_target", state.reached_target()},
                   {"files", files}});
      if (!hands_over_champion(console.options()) && !safekeeping_.folder().empty())
        json.value("checkpoint", safekeeping_.folder());
      json.values(record_of(state.gauge));
      json.object("filters")
          .values({{"generated", filters.generated},
                   {"passed_calls", filters.passed_calls},
                   {"passed_one_cell", filters.passed_one_cell},
                   {"passed_min_fill", filters.passed_min_fill}})
          .end();
    });
  }

  EvolveRequest request_;
  Safekeeping safekeeping_;
};

}  // namespace

std::unique_ptr<Command> evolve_command() { return std::make_unique<EvolveCommand>(); }

}  // namespace doline::cli
