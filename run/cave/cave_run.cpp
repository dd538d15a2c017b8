#include "run/cave/cave_run.hpp"

#include "cave/make/cave_maker.hpp"
#include "cave/make/wall_share.hpp"
#include "cave/step/backend.hpp"
#include "cave/sweep/fills.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/gpu/device_grids.hpp"
#include "run/cave/cave_input.hpp"
#include "run/cave/cave_job.hpp"
#include "run/cave/cave_page.hpp"

namespace doline {
namespace {

/// For a cave from noise that came out all wall or all floor.
std::string hint_for(const Recipe& recipe, bool all_wall, const Context& context) {
  std::vector<std::string> ranges;
  for (const Interval& interval : interesting_fills(recipe, context.silent().on_cpu()))
    ranges.push_back(fmt::format("{:.3g} to {:.3g}", interval.low.fill, interval.high.fill));
  return fmt::format("the cave is all {}; {}", all_wall ? "wall" : "floor",
                     ranges.empty() ? "this rule gives no cave at any fill with this size and edge"
                                    : phrase("this rule gives caves at a `fill` of about {}", one_of(ranges)));
}

/// The same hooks, with a warning about the first cave that is no cave at all. The arguments must outlive them.
CaveHooks with_hint(const CaveHooks& hooks, const CavePlan& plan, const Context& context) {
  if (plan.noise() == nullptr || plan.noise()->varies() || plan.recipe.total_steps() == 0) return hooks;
  CaveHooks hinting = hooks;
  hinting.made = [&, hinted = false](const CaveResult& cave) mutable {
    if (hooks.made) hooks.made(cave);
    const bool uniform = cave.walls == 0 || cave.walls == plan.recipe.size.cells();
    if (uniform && !std::exchange(hinted, true)) context.warn(hint_for(plan.recipe, cave.walls > 0, context));
  };
  return hinting;
}

/// Calls `make` with each cave's number. With many caves, progress counts caves and not their steps.
void for_each_cave(const CavePlan& plan, const Context& context, const std::function<void(std::int64_t)>& make) {
  for (std::int64_t index = 0; index < plan.count(); ++index) {
    if (plan.count() > 1) context.poll({index, plan.count(), "cave"});
    make(index);
  }
}

Context context_of_one_cave(const CavePlan& plan, Context context) {
  if (plan.count() > 1) context.progress = nullptr;
  return context;
}

void stream_caves(const CavePlan& plan, CaveOutputs& outputs, const Context& context) {
  const Context each = context_of_one_cave(plan, context);
  const Backend& backend = backend_of(context);
  for_each_cave(plan, context, [&](std::int64_t index) {
    Recipe own = plan.recipe;
    own.seed += static_cast<Seed>(index);
    outputs.write(index, cave_facts(plan, own, own.total_steps(), 0),
                  [&](const auto& take) { return take ? backend.stream(own, each, take) : backend.count(own, each); });
  });
}

/// Takes each cave from its start, through any steps that are left and its shaping, to the outputs.
void make_held_caves(const CavePlan& plan, CaveStart start, CaveOutputs& outputs, const Context& context) {
  CaveAlbums& albums = outputs.albums();
  if (start.state.endless && plan.shows_steps()) {
    start.state.reframe(area_of_all_steps(start.state, context));
    albums.show_on({start.state.endless->position, start.state.grid.size()});
  }
  std::function<void(const BitGrid&)> watch;
  if (plan.films_steps()) watch = [&](const BitGrid& cave) { albums.show_step(cave); };
  const std::optional<CaveStart> page = plan.writes(OutputKind::page) ? std::optional(start) : std::nullopt;
  const Context each = context_of_one_cave(plan, context);
  CaveMaker maker(plan, std::move(start.materials), watch, each);
  for_each_cave(plan, context, [&](std::int64_t index) {
    const MadeCave made = maker.next(std::exchange(start.state, {}));
    if (page) outputs.set_page(cave_page(plan, *page, made.facts, context));
    outputs.write(index, made.facts, bands_of(made.grid, each));
  });
}

/// Writes the cave of a job that is finished.
void write_stepped_cave(const CavePlan& plan, CaveJob& job, CaveState& state, CaveOutputs& outputs,
                        const Context& context) {
  outputs.write(0, cave_facts(plan, state.recipe, state.step, state.period), [&](const auto& take) {
    if (!take) return job.count();
    job.take_cells();
    return bands_of(state.grid, context)(take);
  });
}

/// Steps the cave, with checkpoints if the runner saves, and then writes it. The request is stored with them.
void run_as_job(const CavePlan& plan, CaveRequest request, CaveState state, Runner& runner, CaveOutputs& outputs,
                const CaveHooks& hooks, const Context& context) {
  if (state.grid.empty()) {
    // A run with a folder is to have a checkpoint before it can be stopped.
    const Uninterrupted first_checkpoint(runner.folder().has_value());
    state = backend_of(context).start_lazily(plan.recipe, runner.folder() ? context.silent() : context);
  }
  request.recipe = plan.recipe;
  request.noise.wall_share.reset();  // Its fill has been found.
  CaveJob job(state, plan, backend_of(context));
  runner.run(job, settings_of(request));
  runner.deliver(job, [&] {
    if (request.needs().whole_grid || state.endless || request.shape.outlines) {
      job.take_cells();
      // Shaping changes the cave, so one that may yet have to be saved is copied.
      const bool may_be_saved = runner.saves() && !runner.folder();
      make_held_caves(plan, {may_be_saved ? CaveState(state) : std::move(state)}, outputs, context);
    } else {
      write_stepped_cave(plan, job, state, outputs, context);
    }
    if (hooks.deliver) hooks.deliver();
  });
}

}  // namespace

void run_cave(CaveRequest request, const CaveHooks& hooks, const Context& context) {
  if (request.reads_file()) request.file.window = std::exchange(request.recipe.window, {});
  check(request);
  request.shape.spawn = request.shape.spawn || request.output.look.show_spawn;
  Runner runner(request.run, request.given, context);
  CaveStart start;
  std::optional<SavedCave> saved;
  if (runner.resuming()) {
    start.state = resume_cave(request, runner, backend_of(context));
  } else if (request.reads_file()) {
    start.state = read_input(request, saved, hooks, context);
  }
  start.materials = read_materials(request, hooks, context);
  if (start.state.grid.empty() && !saved) bind_lattice(request, {});
  require_steps_on(context.device, request.recipe.lattice());

  CavePlan plan = plan_cave(request, !start.state.grid.empty());
  const CaveHooks hinting = with_hint(hooks, plan, context);
  CaveOutputs outputs(plan, hinting, context);
  // This takes time, so it comes after the outputs have been checked.
  if (const std::optional<double> wall_share = request.noise.wall_share)
    plan.recipe.fill = fill_for_wall_share(plan.recipe, *wall_share, context.only_cancelling());

  if (saved && plan.execution != Execution::streamed) start.state.grid = saved->read();
  if (plan.execution == Execution::saved)
    return run_as_job(plan, std::move(request), std::move(start.state), runner, outputs, hooks, context);
  if (plan.execution == Execution::held) {
    make_held_caves(plan, std::move(start), outputs, context);
  } else if (saved) {
    outputs.write(0, cave_facts(plan, plan.recipe, 0, 0),
                  [&](const auto& take) { return saved->stream(context, take); });
  } else {
    stream_caves(plan, outputs, context);
  }
  if (hooks.deliver) hooks.deliver();
}

}  // namespace doline
