#include <algorithm>

#include "cli/command.hpp"
#include "evolve/play/kinds.hpp"
#include "io/game/evolution_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/evolve_run.hpp"

namespace doline::cli {
namespace {

class EvolveCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "evolve",
            .summary = "Filter random programs or nets, then evolve them by tournament",
            .operands = "",
            .most_operands = SIZE_MAX,
            .examples = {
                "--players classic --population 256 --generations 1000 --opening 4 --checkpoint run -o champion.txt",
                "--players rater --board 8x8 --checkpoint run --resume --time 8h -o champion.txt -o history.csv",
                "--players net --board 8x8 --checkpoint nets -o net.h5"}};
  }

  Settings settings() override {
    Settings settings = settings_of(request_);
    std::vector<std::pair<std::string_view, Record>> defaults;
    for (const PlayerKind* kind : player_kinds()) {
      EvolutionOptions options = kind->defaults();
      defaults.emplace_back(kind->plural, store(settings_of(options)));
    }
    for (Setting& setting : settings) {
      std::string others;
      for (const auto& [players, values] : defaults) {
        const Value other = lookup(values, setting.name);
        if (other != Value() && other != setting.get()) others += fmt::format("; for {} {}", players, to_text(other));
      }
      if (!setting.preset && !others.empty()) setting.help += fmt::format(" [{}{}]", to_text(setting.get()), others);
    }
    return settings;
  }

  int run(const Call& call, Console& console) override {
    if (!call.operands.empty() && request_.start_from.empty()) {
      refuse("evolve did not expect {}; see doline evolve --help", in_quotes(call.operands[0]));
    }
    request_.start_from.insert(request_.start_from.end(), call.operands.begin(), call.operands.end());
    request_.given = call.given;
    std::vector<std::string> files = request_.outputs;
    const bool prints = std::erase(files, "-") > 0;
    if (prints && console.options().json) refuse("-o - excludes --json, which has the champion in it");
    if (prints) console.reserve_output();

    const Evolution state = run_evolution(request_, console.context(), {}, console.team());
    const FilterCounts& filters = state.filters;
    const Player best = state.best_player();
    const std::string champion = to_string(best);
    const bool is_program = best.is_program();
    console.say(fmt::format("Filters: of {}, {} passed the first, {} the second and {} the third.",
                            counted(filters.generated, is_program ? "random program" : "random net"),
                            filters.passed_calls, filters.passed_one_cell, filters.passed_min_fill));
    console.say(fmt::format("{} and {} in {}; seed {}, digest {}.", counted(state.generation, "generation"),
                            counted(state.matches, "game"), format_seconds(console.seconds()), state.options.seed,
                            state.digest()));
    if (state.stalled) {
      console.say(
          fmt::format("It stopped, since the last {} brought no better champion. To go on, give --patience none.",
                      counted(state.options.patience, "generation")));
    }
    if (const Gauge& gauge = state.gauge; gauge.games > 0) {
      console.say(fmt::format("The champion scored {:.2f} ±{:.2f} against random and {:.2f} ±{:.2f} against greedy.",
                              gauge.vs_random, gauge.vs_random_error, gauge.vs_greedy, gauge.vs_greedy_error));
    }
    console.say_written(files);
    if (prints) print(champion);
    if (request_.outputs.empty() && !console.options().quiet) console.answer("\n" + champion);
    if (!is_program && request_.outputs.empty() && request_.run.checkpoint.empty())
      console.say("A net is too large to print. To keep it, add -o FILE.h5 or --checkpoint DIR.");

    console.report([&](JsonWriter& json) {
      json.values({{"players", to_string(state.options.players)},
                   {"seed", state.options.seed},
                   {"generations", state.generation},
                   {"matches", state.matches},
                   {"digest", state.digest()},
                   {"champion", champion},
                   {"stalled", state.stalled},
                   {"files", files}});
      json.values(record_of(state.gauge));
      json.object("filters")
          .values({{"generated", filters.generated},
                   {"passed_calls", filters.passed_calls},
                   {"passed_one_cell", filters.passed_one_cell},
                   {"passed_min_fill", filters.passed_min_fill}})
          .end();
    });
    return 0;
  }

 private:
  EvolveRequest request_;
};

}  // namespace

std::unique_ptr<Command> evolve_command() { return std::make_unique<EvolveCommand>(); }

}  // namespace doline::cli
