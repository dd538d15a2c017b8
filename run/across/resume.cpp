#include "run/across/resume.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "evolve/population/steering.hpp"
#include "io/game/evolution_file.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/stored_paths.hpp"
#include "run/cave/cave_request.hpp"
#include "run/study/study_run.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline {
namespace {

Settings those_that_are(OnResume kind, Settings settings) {
  std::erase_if(settings, [&](const Setting& setting) { return setting.on_resume != kind; });
  return settings;
}

Settings those_that_may_change(const Settings& settings) { return those_that_are(OnResume::may_change, settings); }

void require_changeable(const std::string& name, const Settings& original, const std::string& path, RunKind kind) {
  const Setting* setting = find_setting(original, name);
  if (setting != nullptr && setting->on_resume == OnResume::may_change) return;
  if (setting == nullptr)
    refuse("{} does not apply to {}, which holds a run of {}", named(name), path, to_string(kind));
  if (kind == RunKind::study)
    refuse("{} cannot change in a study, whose runs must stay comparable; fork one of its runs instead", named(name));
  if (kind != RunKind::evolve)
    refuse("{} cannot change, since the work in {} depends on it; start a new run", named(name), path);
  if (setting->on_resume != OnResume::steerable)
    refuse("{} cannot change, since {}", named(name), marked(why_fixed(*setting)));
}

/// Of a fork: the checkpoint that is named, or the newest one that is intact.
std::string origin_of(const std::string& path) {
  if (is_checkpoint(path)) return path;
  const std::vector<Path> damaged =
      read_newest_checkpoint(path, {}, [](const Hdf5Reader& file) { std::ignore = read_evolution(file); });
  const std::vector<Path> all = list_checkpoints(path);
  return *std::ranges::find_if(all, [&](const Path& one) { return std::ranges::count(damaged, one) == 0; });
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
  std::string fork;
  settings.push_back(in_group("Forking an evolution",
                              {deferred(path_setting(key::checkpoint, "NEW", fork,
                                                     "Start a new run in this folder, and leave the original alone"),
                                        changes_)})[0]);
  for (const Setting& setting : without(settings_of(evolution), {key::resume})) {
    if (find_setting(settings, setting.name) != nullptr) continue;
    Setting& change = settings.emplace_back(deferred(setting, changes_));
    change.group = "Steering an evolution";
    change.is_common = false;
    change.is_hidden = setting.on_resume != OnResume::steerable;
    change.default_text = "as stored";
  }
  return settings;
}

Resumption ResumeRequest::restore_run(const std::string& path, const Settings& original) const {
  const RunKind kind = kind_of_run(path);
  Layer changes = changes_;
  const auto fork = changes.extract(std::string(key::checkpoint.name()));
  for (const auto& [name, written] : changes) require_changeable(name, original, path, kind);
  if (kind != RunKind::evolve && (fork || is_checkpoint(path)))
    refuse("only an evolution can be forked, and {} holds a run of {}; resume its folder, without `checkpoint`", path,
           to_string(kind));
  if (!fork && is_checkpoint(path))
    refuse("resuming from {} forks its run; name a folder for the new one with `checkpoint=NEW`", path);

  Resumption resumption{.steers = kind == RunKind::evolve, .fork_from = fork ? origin_of(path) : ""};
  Record stored = read_stored_run(fork ? resumption.fork_from : path).settings;
  if (fork) {
    // Those files are the original's.
    std::erase_if(
        stored, [](const auto& entry) { return entry.first == key::output.name() || entry.first == key::log.name(); });
    if (fork.mapped().values.back().empty()) refuse("`checkpoint` needs the name of a folder");
  } else {
    if (!changes.contains(key::output.name())) require_outputs_can_follow(stored, path);
    stored = with_paths_following(std::move(stored), path);
  }
  assign(stored, key::checkpoint.name(), fork ? fork.mapped().values.back() : path);
  assign(stored, key::resume.name(), true);
  blame(path, [&] { restore(original, stored); });
  apply_layers(those_that_may_change(original) + those_that_are(OnResume::steerable, original), {changes});
  return resumption;
}

void require_cpu(Device device, const std::string& folder) {
  if (!device.is_cpu()) refuse("`device` is for caves and sweeps, and {} holds neither; leave it out", folder);
}

}  // namespace doline
