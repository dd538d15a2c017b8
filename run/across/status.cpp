#include "run/across/status.hpp"

#include <algorithm>
#include <chrono>

#include "io/game/evolution_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/across/resume.hpp"

namespace doline {
namespace {

double rate_in(const Path& folder) {
  const std::vector<Path> paths = list_checkpoints(folder);
  if (paths.size() < 2) return 0;
  std::error_code newest_gone;
  std::error_code before_gone;
  const auto newest = std::filesystem::last_write_time(paths[0], newest_gone);
  const auto before = std::filesystem::last_write_time(paths[1], before_gone);
  if (newest_gone || before_gone || newest <= before) return 0;
  return static_cast<double>(position_of(paths[0]) - position_of(paths[1])) /
         std::chrono::duration<double>(newest - before).count();
}

RunStatus status_of_run(const Path& folder, std::string name) {
  Evolution state;
  read_newest_checkpoint(folder, {}, [&](const Hdf5Reader& file) { state = read_evolution_facts(file); });
  const std::int64_t goal = state.goal() == max_generations ? 0 : state.goal();
  return {std::move(name),
          {state.generation, goal, "generation", 0, to_string(state.latest_gauge)},
          state.finished() ? 0 : rate_in(folder),
          state.matches,
          state.latest_gauge,
          state.finished()};
}

std::vector<Path> folders_in(const Path& folder) {
  std::vector<Path> folders;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.is_directory(error)) folders.push_back(entry.path());
  }
  std::ranges::sort(folders);
  return folders;
}

Record status_fields(const RunStatus& run) {
  Record record{{"generation", run.progress.done},
                {"generations", run.progress.total == 0 ? Value() : Value(run.progress.total)},
                {"matches", run.matches},
                {"finished", run.finished}};
  if (run.gauge.generation < 0) return record;
  record.insert(
      record.end(),
      {{"gauged_at", run.gauge.generation}, {"vs_random", run.gauge.vs_random}, {"vs_greedy", run.gauge.vs_greedy}});
  return record;
}

}  // namespace

Status status_of(const Path& folder) {
  // First, so that the checkpoints of a run that is not running are its last.
  Status status{.running = is_in_use(folder)};
  if (is_checkpoint(folder)) refuse("{} is a checkpoint; name its folder", folder.string());
  const RunKind kind = kind_of_run(folder);
  if (kind == RunKind::evolve) {
    status.finished = status.runs.emplace_back(status_of_run(folder, "")).finished;
    return status;
  }
  if (kind != RunKind::study)
    refuse("watch follows an evolution or a study, and {} holds a run of {}; use inspect", folder.string(),
           to_string(kind));
  read_newest_checkpoint(folder, {}, [&](const Hdf5Reader& file) {
    status.finished = lookup(file.attributes(), "finished") == Value(true);
  });
  for (const Path& arm : folders_in(folder)) {
    for (const Path& run : folders_in(arm)) {
      if (!list_checkpoints(run).empty()) status.runs.push_back(status_of_run(run, arm.filename() / run.filename()));
    }
  }
  return status;
}

void write_status(JsonWriter& json, const Status& status) {
  json.value("running", status.running);
  if (status.runs.size() == 1 && status.runs[0].name.empty()) {
    json.values(status_fields(status.runs[0]));
    return;
  }
  json.value("finished", status.finished).list("runs");
  for (const RunStatus& run : status.runs) json.object().value("folder", run.name).values(status_fields(run)).end();
  json.end();
}

}  // namespace doline
