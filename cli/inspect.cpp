#include "run/across/inspect.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/command.hpp"

namespace doline::cli {
namespace {

class InspectCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"inspect", "Show what a file or run holds, how it was made, and whether it is intact",
            "PATH",    1,
            1,         {"cave.h5", "soup --json", "run --ancestry", "champion-8x8 --against greedy -o short.txt"}};
  }

  Settings settings() override { return settings_of(request_); }

  int run(const Call& call, Console& console) override {
    request_.given = call.given;
    const Inspection inspection = inspect(call.operands[0], request_, console.context());
    request_.ancestry ? show_ancestry(inspection.ancestry, console) : show_facts(inspection, console);
    console.report([&](JsonWriter& json) { write_inspection(json, inspection); });
    return inspection.intact() ? 0 : 1;
  }

 private:
  static void show_ancestry(const std::vector<AncestryStep>& steps, Console& console) {
    for (const AncestryStep& step : steps) {
      std::string line = fmt::format("generation {}, id {}: {}", step.born, step.id, step.mutation);
      if (step.births > 1) line += fmt::format(", over {} births", step.births);
      if (step.strength) line += fmt::format("; strength {:.3f}{}", *step.strength, step.jump ? "  <<< JUMP" : "");
      console.answer(line + '\n');
      for (const std::string& changed : step.diff) console.answer(fmt::format("    {}\n", changed));
    }
    if (steps.front().strength) console.say("Strength is the mean of the scores against random and greedy.");
  }

  void show_facts(const Inspection& inspection, Console& console) const {
    Record facts = record_of(inspection);
    std::vector<std::string> changes;
    changes.reserve(inspection.changes.size());
    for (const Change& change : inspection.changes) {
      changes.push_back(fmt::format("after generation {}, {} from {} to {}", change.generation, change.setting,
                                    change.before, change.after));
    }
    assign(facts, "changes", changes);
    const Value listing = lookup(facts, "listing");
    std::size_t width = 0;
    for (const auto& fact : facts) width = std::max(width, fact.first.size());
    for (const auto& [name, value] : facts) {
      if (name == "listing" || (listing != Value() && (name == "program" || name == "champion"))) continue;
      const std::string text = fmt::format("{}", fmt::join(texts_of(value), "\n"));
      std::string_view line;
      std::string label = name;
      for (Lines lines(text); lines.next(line); label.clear()) {
        console.answer(printable(fmt::format("{:<{}}  {}", label, width, line)) + '\n');
      }
    }
    // The table of worths has every instruction, unless some are weighed together.
    const bool in_table = inspection.worth && inspection.worth->worths.size() == inspection.worth->program.code.size();
    if (listing != Value() && !in_table) console.answer('\n' + to_text(listing));
    if (inspection.worth) show_worths(*inspection.worth, console);
  }

  void show_worths(const WorthOutcome& outcome, Console& console) const {
    const auto& [game, games, program, worths, skills, reduced, cost] = outcome;
    const std::string text = to_string(program);
    console.answer(fmt::format(
        "\nEach comment gives the score that is lost without that part, and its 95% error.\nThese are from {} on {} "
        "with lines of {} against {}:\n\n{}\n",
        counted(games, "game"), to_string(game.board), game.line,
        request_.against.empty() ? "the whole program" : printable(request_.against), text.substr(0, text.find('\n'))));
    const std::vector<ProgramPart> units = units_of(program);
    std::size_t width = 28;
    for (const ProgramPart& unit : units) width = std::max(width, unit.summary.size());
    for (std::size_t i = 0; i < worths.size(); ++i) {
      console.answer(fmt::format("{:<{}} # {:>6.3f} ±{:.3f}{}\n", unit_text(program, units[i]), width, worths[i].loss,
                                 worths[i].error, worths[i].loss <= worths[i].error ? ", not significant" : ""));
    }
    if (const std::string told = skills_text(record_of(skills)); !told.empty())
      console.answer(fmt::format("\nAgainst random it {}.\n", told));
    if (!reduced) return;
    console.answer(fmt::format("\nKept {} of {}. In new games, the score changes by {:+.3f} ±{:.3f}.\n",
                               reduced->code.size(), counted(std::ssize(program.code), "instruction"), -cost.loss,
                               cost.error));
    console.say_written({request_.output});
  }

  WorthRequest request_;
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<InspectCommand>(); }

}  // namespace doline::cli
