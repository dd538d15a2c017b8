#include "run/study/study_run.hpp"

#include <algorithm>
#include <tuple>

#include "evolve/play/kinds.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/game_setup.hpp"
#include "run/study/crew.hpp"

namespace doline {
namespace {

void check_arms(const std::vector<Arm>& arms, const Context& context) {
  std::vector<Game> games;
  for (const Arm& arm : arms) {
    EvolveRequest run = arm.runs.front();
    const Game& game = games.emplace_back(begin_evolution(run, context).options.game);
    if (kind_of(run.options.players).learns && game.board != games.front().board)
      refuse("a net plays on one board alone, so nets of several boards cannot be compared; study each `board` apart");
  }
  Game common = common_game(games.front(), arms);
  std::string arena;
  for (const Setting& setting : settings_of(common) + Settings{arena_setting(arena)}) {
    const Value first = lookup(arms.front().settings, setting.name);
    if (first != Value() && setting.name != "opening")
      context.warn(
          phrase("all champions are to meet where {} is {}, as in the first arm", named(setting.name), to_text(first)));
  }
}

/// Gives the run its folder, or the goals that it has now, so that any rank can go on with it from there alone.
void begin_run(const EvolveRequest& run, const Context& context) {
  std::filesystem::create_directories(Path(run.run.checkpoint).parent_path());
  Context at_once = context.silent();
  at_once.cancelled = [] { return true; };
  const Uninterrupted whole;
  try {
    std::ignore = run_evolution(run, at_once);
  } catch (const Stopped&) {
    return;
  }
}

class StudyJob : public Job {
 public:
  StudyJob(const StudyRequest& request, std::vector<Arm> arms, const Team& team)
      : request_(request), arms_(std::move(arms)), team_(team) {}

  [[nodiscard]] Progress progress() const override { return {crew_ ? crew_->done() : 0, runs(), "run"}; }
  [[nodiscard]] std::int64_t position() const override { return 0; }
  [[nodiscard]] bool finished() const override { return outcome.has_value(); }

  void advance(std::int64_t /*limit*/, const Context& context) override {
    if (std::ssize(folders_) < runs()) {
      const std::size_t seeds = request_.seeds.size();
      const EvolveRequest& run = arms_[folders_.size() / seeds].runs[folders_.size() % seeds];
      begin_run(run, context);
      folders_.push_back(anchored(run.run.checkpoint));
    } else if (!crew_) {
      order_crew(team_, folders_);
      crew_.emplace(folders_, team_, context.isa);
    } else if (crew_->done() < runs()) {
      order_work(team_);
      crew_->work();
    } else {
      conclude(context);
    }
  }

  void save(const Path& path, const Record& run) override {
    Hdf5Writer file(path, study_format);
    file.set_attributes("/", run);
    file.set_attributes("/", {{"runs", runs()}, {"runs_done", progress().done}, {"finished", finished()}});
    if (outcome) file.set_attributes("/", {{"digest", outcome->findings.digest}});
    file.set_attributes("run", run);
    file.publish();
  }

  std::optional<StudyOutcome> outcome;

 private:
  [[nodiscard]] std::int64_t runs() const { return std::ssize(arms_) * std::ssize(request_.seeds); }

  void conclude(const Context& context) {
    StudyOutcome result{judge(request_, arms_, context), {}, {}};
    std::string report;
    JsonWriter json([&](std::string_view piece) { report += piece; });
    write_findings(json.object(), result.findings);
    json.end();
    std::vector<std::string> outputs;
    for (const char* name : {"results.csv", "results.json", "results.png"})
      outputs.push_back(Path(request_.run.checkpoint) / name);
    outputs.insert(outputs.end(), request_.outputs.begin(), request_.outputs.end());
    for (const std::string& output : outputs) {
      const std::string extension = extension_of(output);
      const bool is_chart = extension != ".csv" && extension != ".json";
      if (!is_chart) write_file(output, extension == ".csv" ? findings_csv(result.findings) : report + '\n');
      (is_chart ? result.charts : result.files).push_back(output);
    }
    outcome = std::move(result);
  }

  const StudyRequest& request_;
  std::vector<Arm> arms_;
  const Team& team_;
  std::vector<std::string> folders_;
  std::optional<Crew> crew_;
};

}  // namespace

StudyOutcome run_study(StudyRequest request, const Context& context, const Team& team) {
  if (request.run.checkpoint.empty()) refuse("a study needs `checkpoint=DIR`, a folder for its runs");
  for (const std::string& output : request.outputs)
    require_extension(output, {".csv", ".json", ".png", ".svg", ".pdf"});
  // Whichever of the two limits is given alone is the one that holds, as in an evolution.
  if (request.given.contains("generations") && !request.given.contains("max_games"))
    request.common["max_games"].clear();
  if (request.given.contains("max_games") && !request.given.contains("generations"))
    request.common["generations"].clear();
  std::vector<Arm> arms = arms_of(request);
  Runner runner(request.run, request.given, context);
  for (const std::string& output : request.outputs) require_writable(output);
  if (runner.resuming()) {
    StudyRequest stored;
    runner.recall(study_format, settings_of(stored));
    runner.agree(settings_of(request), settings_of(stored), {},
                 {"seeds", "games", "generations", "max_games", "patience", "output", "checkpoint", "every", "keep",
                  "time", "resume"});
  } else {
    check_arms(arms, context);
  }
  StudyJob job(request, std::move(arms), team);
  StudyRequest stored = request;
  stored.outputs = anchored(stored.outputs);
  runner.run(job, store(settings_of(stored)));
  return std::move(job.outcome.value());
}

}  // namespace doline
