#include "run/study/study_run.hpp"

#include <algorithm>
#include <tuple>

#include "evolve/play/kinds.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/stored_paths.hpp"
#include "run/game/game_setup.hpp"
#include "run/study/study_results.hpp"
#include "run/study/worker_pool.hpp"

namespace doline {
namespace {

void check_arms(const std::vector<Arm>& arms, const Context& context) {
  std::vector<Game> games;
  for (const Arm& arm : arms) {
    EvolveRequest run = arm.runs.front();
    const Game& game = games.emplace_back(begin_evolution(run, context).options.game);
    if (!kind_of(run.options.players).plays_any_board && game.board != games.front().board)
      refuse(
          "a net can play only on its own board, so nets for different boards cannot be compared; run a separate study "
          "for each `board`");
  }
  Game common = common_game(games.front(), arms);
  std::string arena;
  for (const Setting& setting : settings_of(common) + Settings{arena_setting(arena)}) {
    const Value first = lookup(arms.front().settings, setting.name);
    if (first != Value() && !setting.is(key::opening))
      context.warn(phrase("all champions will be compared in games where {} is {}, as in the first arm",
                          named(setting.name), to_text(first)));
  }
}

/// Runs that join a study follow the scheme of those that it has, so that they can be compared.
void share_scheme(std::vector<Arm>& arms, const Context& context) {
  const std::vector<EvolveRequest>& runs = arms.front().runs;
  const auto begun = std::ranges::find_if(
      runs, [](const EvolveRequest& run) { return !list_checkpoints(run.run.checkpoint).empty(); });
  if (begun == runs.end()) return;
  std::int64_t scheme = 0;
  read_newest_checkpoint(begun->run.checkpoint, context.silent(),
                         [&](const Hdf5Reader& file) { scheme = lookup_integer(file.attributes(), "scheme"); });
  for (Arm& arm : arms) {
    for (EvolveRequest& run : arm.runs) run.scheme = scheme;
  }
}

/// A study that is refused has changed no run's goal, since all are checked before the first is changed.
void check_runs(const std::vector<Arm>& arms, const Context& context) {
  for (const Arm& arm : arms) {
    for (const EvolveRequest& run : arm.runs)
      blame(run.run.checkpoint, [&] { check_evolution(run, context.only_cancelling()); });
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
  StudyJob(const StudyRequest& request, std::vector<Arm> arms, const StudyResults& results,
           const Communicator& communicator)
      : request_(request), arms_(std::move(arms)), results_(results), communicator_(communicator) {}

  [[nodiscard]] std::vector<Path> folders() const { return {folders_.begin(), folders_.end()}; }

  [[nodiscard]] Progress progress() const override { return {pool_ ? pool_->done() : 0, runs(), "run"}; }
  [[nodiscard]] std::int64_t position() const override { return 0; }
  [[nodiscard]] bool finished() const override { return outcome.has_value(); }

  void advance(std::int64_t /*limit*/, const Context& context) override {
    if (std::ssize(folders_) < runs()) {
      const std::size_t seeds = request_.seeds.size();
      const EvolveRequest& run = arms_[folders_.size() / seeds].runs[folders_.size() % seeds];
      begin_run(run, context);
      folders_.push_back(absolute_path(run.run.checkpoint));
    } else if (!pool_) {
      order_pool(communicator_, folders_);
      pool_.emplace(folders_, communicator_, context);
    } else if (pool_->done() < runs()) {
      order_work(communicator_);
      pool_->work();
    } else {
      outcome = results_.write(judge(request_, arms_, context));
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

  const StudyRequest& request_;
  std::vector<Arm> arms_;
  const StudyResults& results_;
  const Communicator& communicator_;
  std::vector<std::string> folders_;
  std::optional<WorkerPool> pool_;
};

}  // namespace

StudyOutcome run_study(StudyRequest request, const Context& context, const Communicator& communicator,
                       const std::function<bool(const StudyOutcome&)>& deliver) {
  if (request.run.checkpoint.empty() && !request.run.automatic)
    refuse("a study needs `checkpoint=DIR`, a folder for its runs");
  for (const std::string& output : request.outputs)
    require_extension(output, {".csv", ".json", ".png", ".svg", ".pdf"});
  // Whichever of the two limits is given alone is the one that holds, as in an evolution.
  if (request.given.contains(key::generations) && !request.given.contains(key::max_games))
    request.common.erase(std::string(key::max_games.name()));
  if (request.given.contains(key::max_games) && !request.given.contains(key::generations))
    request.common.erase(std::string(key::generations.name()));
  std::vector<Arm> arms = arms_of(request);
  for (const Arm& arm : arms) require_spared(request.outputs, inputs_of(arm.runs.front()));
  Runner runner(request.run, request.given, context);
  for (const std::string& output : request.outputs) require_writable(output);
  bool was_finished = false;
  if (runner.resuming()) {
    StudyRequest stored;
    runner.recall(study_format, settings_of(stored));
    runner.agree(without(settings_of(request), {key::checkpoint, key::resume}), settings_of(stored));
    runner.load([&](const Hdf5Reader& file) { was_finished = lookup(file.attributes(), "finished") == Value(true); });
  } else {
    require_all_settings_used(request);
    check_arms(arms, context);
  }
  if (runner.folder()) {
    share_scheme(arms, context);
    check_runs(arms, context);
  } else {
    runner.require_folder();
    request.run.checkpoint = runner.folder()->path();
    arms = arms_of(request);
  }
  const StudyResults results(request, runner, was_finished);
  StudyJob job(request, std::move(arms), results, communicator);
  runner.run(job, settings_of(request));
  if (deliver && deliver(job.outcome.value())) runner.remove_automatic_folder({results.report()}, job.folders());
  return std::move(job.outcome.value());
}

}  // namespace doline
