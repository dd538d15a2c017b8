#include "run/sweep/sweep_run.hpp"

#include <algorithm>

#include "cave/sweep/estimate.hpp"
#include "kernels/base/refuse.hpp"
#include "run/sweep/sweep_orders.hpp"

namespace doline {
namespace {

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

SweepState resume_sweep(SweepRequest& request, SweepPlan& plan, Runner& runner, const Context& context) {
  SweepRequest stored;
  runner.recall(sweep_checkpoint_format, settings_of(stored));
  runner.agree(settings_of(plan.options) + Settings{shard_setting(request.shard)}, settings_of(stored), {"seed"}, {});
  plan = SweepPlan(plan.options);
  SweepState state;
  runner.load([&](const Hdf5Reader& file) {
    state = read_sweep_state(file);
    if (state.done > request.shard.rows(plan)) refuse("it has more caves than its sweep");
  });
  // A cave can always be made again, so a damaged segment costs only time.
  std::int64_t intact = 0;
  try {
    SweepJournalReader(request.run.checkpoint, plan, request.shard, runner.identity()).read(state.done, [&](Row) {
      ++intact;
    });
  } catch (const Unsupported&) {
    throw;
  } catch (const InputError& error) {
    context.warn(fmt::format("{}; making the caves from number {} again", error.marked(), intact));
    runner.rewind(intact);
  }
  state.done = intact;
  return state;
}

}  // namespace

Settings settings_of(SweepRequest& request) {
  return settings_of(request.options) + Settings{sweep_output_setting(request.outputs), shard_setting(request.shard)} +
         settings_of(request.run, "caves");
}

SweepOutcome run_sweep(SweepRequest request, const SweepHooks& hooks, const Context& context, const Team& team) {
  SweepPlan plan(request.options);
  if (request.shard.wanted) check_shard(request);
  Runner runner(request.run, request.given, context);
  SweepState state = runner.resuming() ? resume_sweep(request, plan, runner, context) : SweepState();

  // With a folder the results go there, and the outputs are made from them at the end; without one they go straight
  // out.
  std::optional<SweepOutputs> outputs(std::in_place, plan, sweep_outputs(request), hooks, context);
  std::optional<SweepJournal> journal;
  if (runner.folder()) {
    outputs.reset();
    journal.emplace(runner, plan, request.shard, state.done);
  }
  order_sweep(team, plan);
  SweepJob job(plan, request.shard, std::move(state), team, journal ? &*journal : nullptr,
               [&](Row result) { journal ? journal->append(result) : outputs->add(result); });
  SweepRequest stored{plan.options, anchored(request.outputs), request.shard, request.run};
  runner.run(job, store(settings_of(stored)));
  if (request.shard.wanted) return {plan, ""};
  if (journal) {
    runner.folder()->require_held();
    outputs.emplace(plan, sweep_outputs(request), hooks, context);
    journal->replay([&](Row result) { outputs->add_stored(result); });
    runner.folder()->require_held();
  }
  return outputs->publish();
}

SweepEstimate estimate_sweep(const SweepRequest& request, const Context& context) {
  const SweepPlan plan(request.options);
  SweepEstimate estimate{request.shard.rows(plan)};
  for (const std::string& path : sweep_outputs(request)) estimate.bytes += sweep_file_bytes(path, plan);
  if (!request.run.checkpoint.empty())
    estimate.bytes += sweep_file_bytes("journal.h5", plan) / static_cast<double>(request.shard.count);
  for (const Portion section : plan.sections()) {
    context.stop_if_cancelled();
    estimate.seconds += estimate_seconds(plan, request.shard.slice(section), context.isa);
  }
  return estimate;
}

}  // namespace doline
