// Resuming is running the original command again, with its stored settings and --resume.
#include <algorithm>

#include "cli/command.hpp"
#include "io/evolution_file.hpp"
#include "io/grid_formats.hpp"
#include "kernels/refuse.hpp"
#include "run/sweep_run.hpp"

namespace doline::cli {
namespace {

std::unique_ptr<Command> command_for(const std::string& format) {
  if (format == snapshot_format.name) return cave_command();
  if (format == sweep_checkpoint_format.name) return sweep_command();
  if (format == evolution_format.name) return evolve_command();
  refuse("holds {}, which this doline cannot resume", in_quotes(format));
}

class ResumeCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"resume", "Continue a checkpointed run",
            "DIR",    1,
            1,        {"run", "run --generations 5000 -o champion.txt", "soup --steps 2e6 --time 8h -o soup.png"}};
  }

  Settings settings() override {
    Settings settings{
        text_setting("steps", "N", steps_, "Run a cave on to this many steps in all [as stored]"),
        text_setting("generations", "N", generations_,
                     "Run an evolution on to this many generations in all [as stored]"),
        text_setting("max_games", "N", max_games_, "Run an evolution on to this many games in all [as stored]"),
        list_setting("output", "FILE", outputs_, "Write these files in place of the run's own [as stored]"),
        text_setting("scale", "N", scale_, "Pixels to a cell's side in pictures [as stored]"),
    };
    for (Setting& setting : settings_of(run_, "units of work")) {
      if (setting.name == "every" || setting.name == "keep") setting.help += " [as stored]";
      if (setting.name != "checkpoint" && setting.name != "resume") settings.push_back(setting);
    }
    return settings;
  }

  int run(const Call& call, Console& console) override {
    const std::string& folder = call.operands[0];
    StoredRun stored = read_stored_run(folder);
    const auto command = blame(folder, [&] { return command_for(stored.format); });
    const Settings theirs = command->settings();
    assign(stored.settings, "checkpoint", folder);
    assign(stored.settings, "resume", true);
    Record changes = store(settings());
    std::erase_if(changes, [&](const auto& change) { return !call.given.contains(change.first); });
    std::erase_if(stored.settings, [&](const auto& entry) { return call.given.contains(entry.first); });
    blame(folder, [&] { restore(theirs, stored.settings); });
    for (const auto& change : changes) {
      if (std::ranges::count(theirs, change.first, &Setting::name) == 0) {
        refuse("{} does not apply to {}, which holds a run of {}", flag_of(change.first), folder,
               command->usage().name);
      }
    }
    restore(theirs, changes);
    return command->run({{}, call.given}, console);
  }

 private:
  std::string steps_;
  std::string generations_;
  std::string max_games_;
  std::string scale_;
  std::vector<std::string> outputs_;
  RunOptions run_;
};

}  // namespace

std::unique_ptr<Command> resume_command() { return std::make_unique<ResumeCommand>(); }

}  // namespace doline::cli
