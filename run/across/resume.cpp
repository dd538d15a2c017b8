#include "run/across/resume.hpp"

#include <algorithm>
#include <array>

#include "io/game/evolution_file.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/stored_paths.hpp"
#include "run/cave/cave_request.hpp"
#include "run/study/study_run.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline {
namespace {

Settings those_that_may_change(Settings settings) {
  std::erase_if(settings, [](const Setting& setting) { return setting.on_resume != OnResume::may_change; });
  return settings;
}

}  // namespace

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
  std::vector<std::string> outputs;
  RunOptions run;
  CaveRequest cave;
  EvolveRequest evolution;
  StudyRequest study;
  const std::vector<std::pair<std::string_view, Settings>> sources{
      {"Any run", Settings{output_setting(outputs, "Write these files in place of the run's own")} +
                      settings_of(run, "steps, caves or generations")},
      {"A cave", settings_of(cave)},
      {"An evolution or a study", settings_of(evolution)},
      {"A study", settings_of(study)}};
  Settings settings;
  for (const auto& [heading, declared] : sources) {
    for (const Setting& setting : those_that_may_change(declared)) {
      if (find_setting(settings, setting.name) != nullptr) continue;
      Setting& change = settings.emplace_back(deferred(setting, changes_));
      change.group = heading;
      change.is_common = false;
      change.default_text = change.is(key::time) ? "" : "as stored";
    }
  }
  return settings;
}

void ResumeRequest::restore_run(const std::string& folder, const Settings& original) const {
  const Settings open = those_that_may_change(original);
  for (const auto& [name, written] : changes_) {
    if (find_setting(open, name) == nullptr)
      refuse("{} does not apply to {}, which holds a run of {}", named(name), folder, to_string(kind_of_run(folder)));
  }
  Record stored = read_stored_run(folder).settings;
  if (!changes_.contains(key::output.name())) require_outputs_can_follow(stored, folder);
  stored = with_paths_following(std::move(stored), folder);
  assign(stored, key::checkpoint.name(), folder);
  assign(stored, key::resume.name(), true);
  blame(folder, [&] { restore(original, stored); });
  apply_layers(open, {changes_});
}

void require_cpu(Device device, const std::string& folder) {
  if (!device.is_cpu()) refuse("`device` is for caves and sweeps, and {} holds neither; leave it out", folder);
}

}  // namespace doline
