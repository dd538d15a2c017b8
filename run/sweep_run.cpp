#include "run/sweep_run.hpp"

#include <algorithm>

#include "io/sweep_file.hpp"
#include "kernels/digest.hpp"
#include "kernels/parallel.hpp"
#include "kernels/refuse.hpp"

namespace doline {
namespace {

JournalLayout layout_of(const SweepPlan& plan) { return {sweep_segment_format, "samples", result_columns(plan)}; }

class SweepJob : public Job {
 public:
  SweepJob(const SweepPlan& plan, std::int64_t done, std::optional<Journal>& journal, std::function<void(Row)> take)
      : plan_(plan), width_(sample_fields(plan).size()), done_(done), journal_(journal), take_(std::move(take)) {}

  [[nodiscard]] Progress progress() const override { return {done_, plan_.caves(), "cave"}; }
  [[nodiscard]] bool finished() const override { return done_ >= plan_.caves(); }

  /// The last wave's results are handed on while the threads make this one's.
  void advance(std::int64_t limit, const Context& context) override {
    const std::int64_t count = std::min(wave_length(plan_, done_), limit - done_);
    std::vector<std::int64_t> results;
    if (count == 1) {  // A large cave polls the context, which is for this thread alone.
      hand_on();
      results = sweep_caves(plan_, done_, count, context);
    } else {
      side_by_side([&] { hand_on(); }, [&] { results = sweep_caves(plan_, done_, count, context.silent()); });
    }
    waiting_ = std::move(results);
    done_ += count;
    if (finished()) hand_on();
  }

  void save(const Path& path, const Record& run) override {
    hand_on();
    journal_->flush();
    Hdf5Writer file(path, sweep_checkpoint_format);
    file.set_attributes("/", sweep_facts(plan_));
    file.set_attributes("/", {{"caves_done", done_}});
    file.set_attributes("run", run);
    file.publish();
  }

 private:
  void hand_on() {
    for (std::size_t at = 0; at < waiting_.size(); at += width_)
      take_({reinterpret_cast<const Cell*>(&waiting_[at]), width_});
    waiting_.clear();
  }

  const SweepPlan& plan_;
  std::size_t width_;
  std::int64_t done_;
  std::optional<Journal>& journal_;
  std::function<void(Row)> take_;
  std::vector<std::int64_t> waiting_;
};

std::vector<std::string> sweep_outputs(const SweepRequest& request) {
  std::vector<std::string> paths = request.outputs;
  if (!request.run.checkpoint.empty()) paths.push_back(Path(request.run.checkpoint) / "results.h5");
  return paths;
}

}  // namespace

Settings settings_of(SweepRequest& request) {
  return settings_of(request.options) +
         Settings{list_setting("output", "FILE", request.outputs,
                               "Write .json, .csv, .h5 with every sample, or a .png of rules by fills. May repeat")} +
         settings_of(request.run, "caves");
}

JournalLayout sweep_layout(const Record& facts) {
  SweepOptions options;
  restore(settings_of(options), facts);
  return layout_of(SweepPlan(options));
}

SweepOutcome run_sweep(SweepRequest request, const Context& context,
                       const std::function<void(const SweepPlan&, const Curve&)>& take) {
  SweepOutcome outcome{SweepPlan(request.options), ""};
  SweepPlan& plan = outcome.plan;
  Runner runner(request.run, request.given, context);
  std::int64_t done = 0;
  if (runner.resuming()) {
    runner.agree(sweep_checkpoint_format, settings_of(plan.options), {"seed"}, {});
    runner.load(
        [&](const Hdf5Reader& file) { done = lookup_integer(file.attributes(), "caves_done", 0, plan.caves()); });
    // A cave can always be made again, so a damaged segment costs only time.
    std::int64_t intact = 0;
    try {
      read_journal(request.run.checkpoint, layout_of(plan), done, [&](Row) { ++intact; });
    } catch (const Unsupported&) {
      throw;
    } catch (const InputError& error) {
      context.warn(fmt::format("{}; making the caves from number {} again", error.what(), intact));
      done = intact;
      runner.rewind(done);
    }
  }

  std::vector<std::unique_ptr<SweepWriter>> writers;
  const auto open_writers = [&] {
    for (const std::string& path : sweep_outputs(request)) writers.push_back(open_sweep_writer(path, plan, context));
  };
  open_writers();
  Digest digest;
  CurveBuilder curves(plan, [&](const Curve& curve) {
    for (const auto& writer : writers) writer->add_curve(curve);
    take(plan, curve);
  });
  const auto report = [&](Row result) {
    for (const Cell cell : result) digest.add(cell);
    for (const auto& writer : writers) writer->add_cave(result);
    curves.add({reinterpret_cast<const std::int64_t*>(result.data()), result.size()});
  };

  // With a folder the results go there, and the outputs are made from them at the end; without one they go straight
  // out.
  std::optional<Journal> journal;
  if (runner.folder()) {
    writers.clear();
    journal.emplace(runner.folder()->path(), layout_of(plan), done, sweep_facts(plan));
  }
  SweepJob job(plan, done, journal, [&](Row result) { journal ? journal->append(result) : report(result); });
  SweepRequest stored{plan.options, anchored(request.outputs), request.run};
  runner.run(job, store(settings_of(stored)));
  if (journal) {
    open_writers();
    journal->replay([&, rows = 0U](Row result) mutable {
      if (++rows % 65536 == 0 && context.is_cancelled()) throw Interrupted();
      report(result);
    });
  }
  for (const auto& writer : writers) writer->publish();
  outcome.digest = digest.text();
  return outcome;
}

SweepEstimate estimate_sweep(const SweepRequest& request, const Context& context) {
  const SweepPlan plan(request.options);
  SweepEstimate estimate{plan.caves()};
  for (const std::string& path : sweep_outputs(request)) {
    require_extension(path, {".json", ".csv", ".h5", ".png"});
    estimate.bytes += sweep_file_bytes(path, plan);
  }
  if (!request.run.checkpoint.empty()) estimate.bytes += sweep_file_bytes("journal.h5", plan);

  for (const Extent size : plan.sizes) {
    // The trial is a sweep of its own: a few of the rules and fills, on at most 4096x4096 cells, for a few steps.
    const Extent small{std::min<std::int64_t>(size.width, 4096), std::min<std::int64_t>(size.height, 4096)};
    SweepPlan trial = plan;
    trial.sizes = {small};
    const auto thin = [](auto& list, std::size_t most) {
      const std::size_t count = std::min(list.size(), most);
      for (std::size_t i = 0; i < count; ++i) list[i] = list[(2 * i + 1) * list.size() / (2 * count)];
      list.resize(count);
    };
    const bool large = small.cells() > 1 << 20;
    thin(trial.rules, large ? 1 : 32);
    thin(trial.fills, large ? 4 : 8);
    double mean_steps = 0;
    for (const std::int64_t steps : plan.steps)
      mean_steps += static_cast<double>(steps) / static_cast<double>(plan.steps.size());
    trial.steps = {std::min<std::int64_t>(static_cast<std::int64_t>(mean_steps), 64)};
    trial.options.samples = std::clamp<std::int64_t>(
        (std::int64_t{1} << 26) / small.cells() / std::ssize(plan.sizes) / std::ssize(trial.rules) / 8, 1, 256);
    if (context.is_cancelled()) throw Interrupted();
    const auto start = std::chrono::steady_clock::now();
    std::ignore = sweep_caves(trial, 0, trial.caves(), context.silent());
    const double each = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
                        static_cast<double>(trial.caves());
    estimate.seconds += each * static_cast<double>(plan.caves_per_size()) * static_cast<double>(size.cells()) /
                        static_cast<double>(small.cells()) * std::max(1.0, mean_steps / 64);
  }
  return estimate;
}

}  // namespace doline
