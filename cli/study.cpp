#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "cli/charts.hpp"
#include "cli/command.hpp"
#include "cli/safekeeping.hpp"
#include "run/study/study_run.hpp"
#include "settings/command_line.hpp"

namespace doline::cli {
namespace {

std::string flags_of(const Record& settings) {
  std::vector<std::string> flags;
  for (const auto& [name, value] : settings) flags.push_back(flag_of(name) + ' ' + to_text(value));
  return flags.empty() ? "as given" : printable(fmt::format("{}", fmt::join(flags, " ")));
}

std::string arm_table(const Findings& findings) {
  const auto cell = [](double number, std::string text) { return std::isnan(number) ? "-" : std::move(text); };
  const auto score = [&](double mean) { return cell(mean, fmt::format("{:.3f}", mean)); };
  std::string text =
      fmt::format("{:>3} {:>6} {:>6} {:>7} {:>7}  {}\n", "", "Elo", "error", "random", "greedy", "settings");
  for (std::size_t rank = 1; const ArmResult& arm : findings.arms) {
    text +=
        fmt::format("{:>3} {:>+6} {:>6} {:>7} {:>7}  {}\n", rank++, std::lround(arm.elo.mean),
                    cell(arm.elo.error, fmt::format("±{:.0f}", arm.elo.error)), score(arm.mean_of(&Gauge::vs_random)),
                    score(arm.mean_of(&Gauge::vs_greedy)), flags_of(arm.settings));
  }
  return text;
}

std::string significance(const Findings& findings) {
  if (findings.arms.size() == 1) return "";
  if (findings.arms.front().runs.size() == 1) return "A significance test needs at least two seeds.\n";
  std::string text;
  for (std::size_t better = 0; better < findings.arms.size(); ++better) {
    std::vector<std::string> beaten;
    for (const Difference& difference : findings.differences) {
      if (difference.better == better && difference.significant())
        beaten.push_back(std::to_string(difference.worse + 1));
    }
    if (!beaten.empty())
      text += fmt::format("{} is significantly better than {}.\n", better + 1, listed(beaten, "and"));
  }
  if (text.empty()) return "No difference is significant. More seeds would detect smaller differences.\n";
  return text + "The test is at the 5% level, so one in twenty equal pairs also passes it.\n";
}

class StudyCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "study",
            .summary = "Compare settings of evolve over several seeds",
            .operands = "",
            .examples = {
                "--vary mutation-rate=0.2,0.5,0.8 --seeds 1:5 --generations 100 --checkpoint rates",
                "--players rater --board 8x8 --vary screen=0,8 --vary crossover=0,0.3 --checkpoint helps --resume"}};
  }

  Settings settings() override {
    return with_defaults_of_all_kinds(settings_of(request_)) + Settings{safekeeping_.setting()};
  }

  int run(const Call& call, Console& console) override {
    request_.given = call.given;
    safekeeping_.arrange(request_.run, "study", console);
    bool complete = false;
    const auto deliver = [&](const StudyOutcome& outcome) { return complete = report(outcome, console); };
    if (safekeeping_.is_off()) {
      run_in_scratch_folder(deliver, console);
    } else {
      std::ignore = run_study(request_, console.context(), console.communicator(), deliver);
    }
    return complete ? 0 : 1;
  }

 private:
  /// The runs need a folder even if nothing is to be kept. Ranks must all see it, so theirs is in the working folder.
  void run_in_scratch_folder(const std::function<bool(const StudyOutcome&)>& deliver, Console& console) {
    Path scratch;
    request_.run.automatic = {
        .stem = "doline-study",
        .temporary = console.communicator().size == 1,
        .announce = [&](const Path& folder, AutomaticFolder::Need /*need*/) { scratch = folder; }};
    std::error_code error;
    try {
      std::ignore = run_study(request_, console.context(), console.communicator(), deliver);
    } catch (const Stopped&) {
      std::filesystem::remove_all(scratch, error);
      throw Interrupted();
    } catch (...) {
      std::filesystem::remove_all(scratch, error);
      throw;
    }
    std::filesystem::remove_all(scratch, error);
  }

  /// Returns whether every output that was asked for is written.
  bool report(const StudyOutcome& outcome, Console& console) const {
    const Findings& findings = outcome.findings;
    console.say(fmt::format("{} on {} in {}; digest {}.", counted(std::ssize(findings.arms), "arm"),
                            counted(std::ssize(request_.seeds), "seed"), format_seconds(console.seconds()),
                            findings.digest));
    console.say(fmt::format("Each pair of champions played {} on {}, opening {}.", counted(findings.games, "game"),
                            to_string(findings.game), findings.game.opening));
    console.say("Ratings and scores are means over the seeds, with 95% confidence intervals.");
    console.answer(arm_table(findings) + significance(findings));
    const bool drawn = outcome.charts.empty() || draw(outcome, console);
    std::vector<std::string> files = outcome.files;
    if (drawn) files.insert(files.end(), outcome.charts.begin(), outcome.charts.end());
    console.say_written(files);
    console.report([&](JsonWriter& json) { write_findings(json.value("files", files), findings); });
    flush_output();
    // The folder's own chart was not asked for.
    return drawn || std::ranges::find_first_of(outcome.charts, request_.outputs) == outcome.charts.end();
  }

  static bool draw(const StudyOutcome& outcome, Console& console) {
    flush_output();
    try {
      if (draw_charts({outcome.folder}, outcome.charts) == 0) return true;
    } catch (const Interrupted&) {
      throw;
    } catch (const Error& error) {
      complain(error.what());
    }
    console.context().warn("the study is complete except for its chart; draw that with doline plot FOLDER");
    return false;
  }

  StudyRequest request_;
  Safekeeping safekeeping_;
};

}  // namespace

std::unique_ptr<Command> study_command() { return std::make_unique<StudyCommand>(); }

}  // namespace doline::cli
