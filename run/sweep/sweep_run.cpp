#include "run/sweep/sweep_run.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "kernels/exec/parallel.hpp"
#include "run/sweep/sweep_orders.hpp"

namespace doline {
namespace {

JournalLayout layout_of(const SweepPlan& plan) { return {sweep_segment_format, "samples", result_columns(plan)}; }

class SweepJob : public Job {
 public:
  SweepJob(const SweepPlan& plan, Shard shard, std::int64_t done, const Team& team, std::optional<Journal>& journal,
           std::function<void(Row)> take)
      : plan_(plan),
        shard_(shard),
        width_(sample_fields(plan).size()),
        done_(done),
        team_(team),
        journal_(journal),
        take_(std::move(take)) {}

  [[nodiscard]] Progress progress() const override { return {done_, shard_.caves(plan_), "cave"}; }
  [[nodiscard]] bool finished() const override { return done_ >= shard_.caves(plan_); }

  /// The last wave's results are handed on while the threads make this one's.
  void advance(std::int64_t limit, const Context& context) override {
    const std::int64_t first = shard_.in_sweep(plan_, done_);
    const std::int64_t left_of_size = shard_.caves_per_size(plan_) - done_ % shard_.caves_per_size(plan_);
    const std::int64_t count = std::min({wave_length(plan_, first, team_), left_of_size, limit - done_});
    order_wave(team_, {first, count});
    std::vector<std::int64_t> results;
    if (count == 1 && team_.size == 1) {  // A large cave polls the context, which is for this thread alone.
      hand_on();
      results = sweep_caves(plan_, first, count, context);
    } else {
      side_by_side([&] { hand_on(); }, [&] { results = sweep_caves(plan_, first, count, context.silent(), team_); });
    }
    pool_results(plan_, results, team_);
    waiting_ = std::move(results);
    done_ += count;
    if (finished()) hand_on();
  }

  void save(const Path& path, const Record& run) override {
    hand_on();
    journal_->flush();
    Hdf5Writer file(path, sweep_checkpoint_format);
    file.set_attributes("/", sweep_facts(plan_));
    file.set_attributes("/", {{"caves_done", done_}, {"caves_wanted", shard_.caves(plan_)}});
    file.set_attributes("/", store({shard_setting(shard_)}));
    file.set_attributes("run", run);
    file.publish();
  }

 private:
  void hand_on() {
    for (std::size_t at = 0; at < waiting_.size(); at += width_)
      take_({reinterpret_cast<const Entry*>(&waiting_[at]), width_});
    waiting_.clear();
  }

  const SweepPlan& plan_;
  Shard shard_;
  std::size_t width_;
  std::int64_t done_;
  const Team& team_;
  std::optional<Journal>& journal_;
  std::function<void(Row)> take_;
  std::vector<std::int64_t> waiting_;
};

std::vector<std::string> sweep_outputs(const SweepRequest& request) {
  std::vector<std::string> paths = request.outputs;
  if (!request.run.checkpoint.empty() && !request.shard.wanted)
    paths.push_back(Path(request.run.checkpoint) / "results.h5");
  return paths;
}

void check_shard(const SweepRequest& request) {
  if (request.run.checkpoint.empty()) refuse("`shard` needs `checkpoint=DIR`, a folder to keep its results in");
  if (!request.outputs.empty())
    refuse("`shard` excludes `output`, since it has only a part of the results; give `output` to doline merge");
  if (!request.given.contains("seed") && list_checkpoints(request.run.checkpoint).empty())
    refuse("`shard` needs `seed`, the same for every shard");
}

/// Returns the number of caves that are done.
std::int64_t resume_sweep(SweepRequest& request, SweepPlan& plan, Runner& runner, const Context& context) {
  SweepRequest stored;
  runner.recall(sweep_checkpoint_format, settings_of(stored));
  runner.agree(settings_of(plan.options) + Settings{shard_setting(request.shard)}, settings_of(stored), {"seed"}, {});
  plan = SweepPlan(plan.options);
  std::int64_t done = 0;
  runner.load([&](const Hdf5Reader& file) {
    done = lookup_integer(file.attributes(), "caves_done", 0, request.shard.caves(plan));
  });
  // A cave can always be made again, so a damaged segment costs only time.
  std::int64_t intact = 0;
  try {
    JournalReader(request.run.checkpoint, layout_of(plan)).read(done, [&](Row) { ++intact; });
  } catch (const Unsupported&) {
    throw;
  } catch (const InputError& error) {
    context.warn(fmt::format("{}; making the caves from number {} again", error.marked(), intact));
    runner.rewind(intact);
  }
  return intact;
}

}  // namespace

Settings settings_of(SweepRequest& request) {
  return settings_of(request.options) + Settings{sweep_output_setting(request.outputs), shard_setting(request.shard)} +
         settings_of(request.run, "caves");
}

JournalLayout sweep_layout(const Record& facts) {
  SweepOptions options;
  restore(settings_of(options), facts);
  return layout_of(SweepPlan(options));
}

SweepOutcome run_sweep(SweepRequest request, const SweepHooks& hooks, const Context& context, const Team& team) {
  SweepPlan plan(request.options);
  if (request.shard.wanted) check_shard(request);
  Runner runner(request.run, request.given, context);
  const std::int64_t done = runner.resuming() ? resume_sweep(request, plan, runner, context) : 0;

  // With a folder the results go there, and the outputs are made from them at the end; without one they go straight
  // out.
  std::optional<SweepOutputs> outputs(std::in_place, plan, sweep_outputs(request), hooks, context);
  std::optional<Journal> journal;
  if (runner.folder()) {
    outputs.reset();
    journal.emplace(runner.folder()->path(), layout_of(plan), done, sweep_facts(plan));
  }
  order_sweep(team, plan);
  SweepJob job(plan, request.shard, done, team, journal,
               [&](Row result) { journal ? journal->append(result) : outputs->add(result); });
  SweepRequest stored{plan.options, anchored(request.outputs), request.shard, request.run};
  runner.run(job, store(settings_of(stored)));
  if (request.shard.wanted) return {plan, ""};
  if (journal) {
    outputs.emplace(plan, sweep_outputs(request), hooks, context);
    journal->replay([&](Row result) { outputs->add_stored(result); });
  }
  return outputs->publish();
}

SweepEstimate estimate_sweep(const SweepRequest& request, const Context& context) {
  const SweepPlan plan(request.options);
  SweepEstimate estimate{request.shard.caves(plan)};
  for (const std::string& path : sweep_outputs(request)) estimate.bytes += sweep_file_bytes(path, plan);
  if (!request.run.checkpoint.empty())
    estimate.bytes += sweep_file_bytes("journal.h5", plan) / static_cast<double>(request.shard.count);

  for (const Extent size : plan.sizes) {
    // The probe is a sweep of its own: a few of the rules and fills, on at most 4096x4096 cells, for a few steps.
    const Extent small{std::min<std::int64_t>(size.width, 4096), std::min<std::int64_t>(size.height, 4096)};
    SweepPlan probe = plan;
    probe.sizes = {small};
    const auto thin = [](auto& list, std::size_t most) {
      const std::size_t count = std::min(list.size(), most);
      for (std::size_t i = 0; i < count; ++i) list[i] = list[(2 * i + 1) * list.size() / (2 * count)];
      list.resize(count);
    };
    const bool large = small.cells() > 1 << 20;
    thin(probe.rules, large ? 1 : 32);
    thin(probe.fills, large ? 4 : 8);
    double mean_steps = 0;
    for (const std::int64_t steps : plan.steps)
      mean_steps += static_cast<double>(steps) / static_cast<double>(plan.steps.size());
    probe.steps = {std::min<std::int64_t>(static_cast<std::int64_t>(mean_steps), 64)};
    probe.options.samples = std::clamp<std::int64_t>(
        (std::int64_t{1} << 26) / small.cells() / std::ssize(plan.sizes) / std::ssize(probe.rules) / 8, 1, 256);
    context.stop_if_cancelled();
    const auto start = std::chrono::steady_clock::now();
    std::ignore = sweep_caves(probe, 0, probe.caves(), context.silent());
    const double each = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
                        static_cast<double>(probe.caves());
    estimate.seconds += each * static_cast<double>(request.shard.caves_per_size(plan)) *
                        static_cast<double>(size.cells()) / static_cast<double>(small.cells()) *
                        std::max(1.0, mean_steps / 64);
  }
  return estimate;
}

}  // namespace doline
