#include "run/across/resume.hpp"

#include <algorithm>

#include <array>
#include "io/game/evolution_file.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline {

std::string to_string(RunKind kind) { return std::array{"cave", "sweep", "evolve"}.at(static_cast<std::size_t>(kind)); }

RunKind kind_of_run(const std::string& folder) {
  const std::string format = read_stored_run(folder).format;
  if (format == snapshot_format.name) return RunKind::cave;
  if (format == sweep_checkpoint_format.name) return RunKind::sweep;
  if (format == evolution_format.name) return RunKind::evolve;
  refuse("{}: holds {}, which this doline cannot resume", folder, in_quotes(format));
}

Settings ResumeRequest::settings() {
  Settings settings{
      text_setting("steps", "N", steps_, "Run a cave on to this many steps in all [as stored]"),
      text_setting("generations", "N", generations_, "Run an evolution on to this many generations in all [as stored]"),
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

void ResumeRequest::restore_run(const std::string& folder, const Settings& original, const Given& given) {
  Record stored = read_stored_run(folder).settings;
  assign(stored, "checkpoint", folder);
  assign(stored, "resume", true);
  Record changes = store(settings());
  std::erase_if(changes, [&](const auto& change) { return !given.contains(change.first); });
  std::erase_if(stored, [&](const auto& entry) { return given.contains(entry.first); });
  blame(folder, [&] { restore(original, stored); });
  for (const auto& change : changes) {
    if (std::ranges::count(original, change.first, &Setting::name) > 0) continue;
    refuse("{} does not apply to {}, which holds a run of {}", flag_of(change.first), folder,
           to_string(kind_of_run(folder)));
  }
  restore(original, changes);
}

}  // namespace doline
