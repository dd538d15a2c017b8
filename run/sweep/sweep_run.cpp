#include "run/sweep/sweep_run.hpp"

#include <algorithm>

#include "cave/sweep/estimate.hpp"
#include "cave/sweep/sweep_settings.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/gpu/device_grids.hpp"
#include "run/base/identity.hpp"
#include "run/base/stored_paths.hpp"
#include "run/sweep/sweep_orders.hpp"

namespace doline {
namespace {

/// Where a folder that stays gets the results, or nothing.
Path results_path(const SweepRequest& request) {
  return request.run.checkpoint.empty() || request.shard.wanted ? Path() : Path(request.run.checkpoint) / "results.h5";
}

std::vector<std::string> sweep_outputs(const SweepRequest& request, const Path& results) {
  std::vector<std::string> paths = request.outputs;
  if (!results.empty()) paths.push_back(results);
  return paths;
}

enum class Occupant { none, unreadable, foreign };

/// What is in the way of the results. The run's own earlier results are not, nor is a file that is named as an output.
Occupant occupant_of(const Path& results, const SweepRequest& request, const Runner& runner) {
  const bool is_output = std::ranges::count(request.outputs, absolute_path(results), absolute_path) > 0;
  if (results.empty() || is_output || !std::filesystem::exists(results)) return Occupant::none;
  if (!runner.resuming()) return Occupant::foreign;
  try {
    const Hdf5Reader file(results);
    const bool own = file.format() == sweep_format.name && how_foreign(file.attributes(), runner.identity()).empty();
    return own ? Occupant::none : Occupant::foreign;
  } catch (const InputError&) {
    return Occupant::unreadable;
  }
}

void require_room_for_results(const Path& results, const SweepRequest& request, const Runner& runner) {
  if (occupant_of(results, request, runner) == Occupant::foreign)
    refuse("{} does not belong to this sweep, whose results would replace it; move that file", results.string());
}

/// Checkpoints that nobody asked for must not fill the disk.
void limit_automatic_journal(Runner& runner, const SweepPlan& plan, const Given& given) {
  if (runner.folder() || !runner.saves() || checkpoint_setting_in(given)) return;
  std::error_code error;
  const auto free = static_cast<double>(std::filesystem::space(".", error).available);
  const double needed = sweep_file_bytes("journal.h5", plan);
  if (error || needed < free / 2) return;
  runner.give_up_saving(
      phrase("its samples need up to {} of disk, and {} is free here; name a folder with `checkpoint`",
             format_bytes(needed), format_bytes(free)));
}

void check_shard(const SweepRequest& request) {
  if (request.run.checkpoint.empty()) refuse("`shard` needs `checkpoint=DIR`, a folder to keep its results in");
  if (!request.outputs.empty())
    refuse(
        "`shard` cannot be used with `output`, since it has only a part of the results; give `output` to doline merge");
  if (!request.given.contains(key::seed) && list_checkpoints(request.run.checkpoint).empty())
    refuse("`shard` needs `seed`, the same for every shard");
}

SweepState resume_sweep(SweepRequest& request, SweepPlan& plan, Runner& runner, const Context& context) {
  SweepRequest stored;
  runner.recall(sweep_checkpoint_format, settings_of(stored));
  if (stored.options.observed.empty() && request.observe)
    refuse("the run in {} was started without an observe function; start a new run", request.run.checkpoint);
  if (!stored.options.observed.empty() && !request.observe) {
    refuse("the run in {} has an observe function; resume it from Python, and pass the same function as observe",
           request.run.checkpoint);
  }
  plan.options.observed = stored.options.observed;
  runner.agree(settings_of(plan.options) + Settings{shard_setting(request.shard)}, settings_of(stored));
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
    context.warn(fmt::format("{}; recomputing the caves from number {} onwards", error.marked(), intact));
    runner.rewind(intact);
  }
  state.done = intact;
  return state;
}

}  // namespace

Settings settings_of(SweepRequest& request) {
  const Setting like = path_setting(key::like, "FILE", request.like,
                                    "Find the rules and fills whose caves most resemble this grid. It searches "
                                    "`rules=threshold` unless other rules are given");
  return settings_of(request.options) + Settings{sweep_output_setting(request.outputs)} +
         in_group("Finding a recipe", {like}) + in_group(checkpoint_group, {shard_setting(request.shard)}) +
         settings_of(request.run, "caves");
}

SweepOutcome run_sweep(SweepRequest request, const SweepHooks& hooks, const Context& context,
                       const Communicator& communicator) {
  SweepPlan plan(request.options);
  require_steps_on(context.device, plan.lattice());
  if (request.shard.wanted) check_shard(request);
  Runner runner(request.run, request.given, context);
  Observer observer(request.observe);
  if (!runner.resuming() && observer) plan.options.observed = observer.names(plan, context);
  if (!runner.resuming() && !observer && !plan.options.observed.empty())
    refuse("{} is only for stored runs; leave it out", named("observed"));
  SweepState state = runner.resuming() ? resume_sweep(request, plan, runner, context) : SweepState();

  const Path results = runner.is_automatic() ? Path() : results_path(request);
  require_room_for_results(results, request, runner);

  // With a folder from the start, the outputs are made from its journal at the end. Otherwise rows go straight to them.
  std::optional<SweepOutputs> outputs(std::in_place, plan, sweep_outputs(request, results), hooks, context);
  if (runner.folder()) outputs.reset();
  limit_automatic_journal(runner, plan, request.given);
  SweepJournal journal(runner, plan, request.shard, state.done);
  order_sweep(communicator, plan);
  SweepJob job(plan, request.shard, std::move(state), communicator, context.device, journal, std::move(observer),
               [&](Row result) {
                 journal.append(result);
                 if (outputs) outputs->add(result);
               });
  SweepRequest stored{plan.options, request.outputs, request.shard, request.run};
  runner.run(job, settings_of(stored));
  SweepOutcome outcome{plan, ""};
  if (request.shard.wanted) return outcome;
  runner.deliver(job, [&] {
    if (!outputs) {
      runner.folder()->require_held();
      outputs.emplace(plan, sweep_outputs(request, results), hooks, context);
      journal.replay([&](Row result) { outputs->add_stored(result); });
      runner.folder()->require_held();
      require_room_for_results(results, request, runner);
      if (occupant_of(results, request, runner) == Occupant::unreadable) set_aside(results);
    }
    outcome = outputs->publish();
  });
  return outcome;
}

SweepEstimate estimate_sweep(const SweepRequest& request, const Context& context) {
  const SweepPlan plan(request.options);
  SweepEstimate estimate{request.shard.rows(plan)};
  for (const std::string& path : sweep_outputs(request, results_path(request)))
    estimate.bytes += sweep_file_bytes(path, plan);
  if (!request.run.checkpoint.empty())
    estimate.bytes += sweep_file_bytes("journal.h5", plan) / static_cast<double>(request.shard.count);
  for (const Slice section : plan.sections()) {
    context.stop_if_cancelled();
    estimate.seconds += estimate_seconds(plan, request.shard.slice(section), context);
  }
  return estimate;
}

}  // namespace doline
