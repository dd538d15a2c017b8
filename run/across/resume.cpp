#include "run/across/resume.hpp"

#include <algorithm>
#include <array>

#include "io/game/evolution_file.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/stored_paths.hpp"
#include "run/study/study_run.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline {

std::string to_string(RunKind kind) {
  return std::array{"cave", "sweep", "evolve", "study"}.at(static_cast<std::size_t>(kind));
}

RunKind kind_of_run(const std::string& folder) {
  const std::string format = read_stored_run(folder).format;
  if (format == snapshot_format.name) return RunKind::cave;
  if (format == sweep_checkpoint_format.name) return RunKind::sweep;
  if (format == evolution_format.name) return RunKind::evolve;
  if (format == study_format.name) return RunKind::study;
  refuse("{}: holds {}, which this doline cannot resume", folder, in_quotes(format));
}

Settings ResumeRequest::settings() {
  const auto change = [&](const std::string& name, const std::string& placeholder, const std::string& help) {
    return text_setting(name, placeholder, changes_[name], help);
  };
  Settings settings{
      change("steps", "N", "Run a cave on to this many steps in all [as stored]"),
      change("generations", "N", "Run an evolution on to this many generations in all [as stored]"),
      change("max_games", "N", "Run an evolution on to this many games in all [as stored]"),
      change("patience", "N", "Stop an evolution after this many generations without gain, or none [as stored]"),
      change("seeds", "A:B", "Run a study on these seeds [as stored]"),
      list_setting("output", "FILE", outputs_, "Write these files in place of the run's own [as stored]"),
      change("scale", "N", "Pixels to a cell's side in pictures [as stored]"),
  };
  RunOptions any;
  for (const Setting& setting : settings_of(any, "units of work")) {
    if (setting.name == "checkpoint" || setting.name == "resume") continue;
    settings.push_back(
        change(setting.name, setting.placeholder, setting.help + (setting.name == "time" ? "" : " [as stored]")));
  }
  return settings;
}

void ResumeRequest::restore_run(const std::string& folder, const Settings& original, const Given& given) {
  Record stored = read_stored_run(folder).settings;
  if (!given.contains("output")) require_outputs_can_follow(stored, folder);
  stored = with_paths_following(std::move(stored), folder);
  assign(stored, "checkpoint", folder);
  assign(stored, "resume", true);
  std::erase_if(stored, [&](const auto& entry) { return given.contains(entry.first); });
  blame(folder, [&] { restore(original, stored); });
  for (const Setting& change : settings()) {
    if (!given.contains(change.name)) continue;
    const auto setting = std::ranges::find(original, change.name, &Setting::name);
    if (setting == original.end()) {
      refuse("{} does not apply to {}, which holds a run of {}", named(change.name), folder,
             to_string(kind_of_run(folder)));
    }
    for (const std::string& text : texts_of(change.get())) blame(named(change.name), [&] { setting->set(text); });
  }
}

}  // namespace doline
