#include "run/cave/cave_job.hpp"

#include "kernels/base/refuse.hpp"
#include "run/cave/cave_input.hpp"
#include "run/cave/cave_result.hpp"

namespace doline {
namespace {

void agree_with_run(CaveRequest& request, Runner& runner) {
  CaveRequest before;
  runner.recall(snapshot_format, settings_of(before));
  before.file.path = absolute_path(before.file.path);
  FileSource file{absolute_path(request.file.path), request.file.scale};
  // What a file would give is taken from the run.
  Given open = request.reads_file() ? Given{key::size, key::rule, key::edge, key::connectivity} : Given();
  if (request.reads_file() && !asks_for_steps(request.given)) open.add(key::steps);

  if (request.reads_file() && !request.written.choice.dimensions) request.recipe.size = before.recipe.size;
  bind_lattice(request, request.reads_file() ? std::optional(before.recipe.lattice()) : std::nullopt);
  Recipe& recipe = request.recipe;
  Settings settings = settings_of(file) + settings_of(recipe) + settings_of(request.shape, request.noise);
  // The margin of a window, and the end of settling, were fixed when the run began.
  const bool extendable = !recipe.window && !recipe.settles() && recipe.is_plain() && !before.recipe.settles();
  if (!extendable) setting_of(settings, key::steps).on_resume = OnResume::fixed;
  runner.agree(settings, settings_of(before), open);
}

}  // namespace

CaveJob::CaveJob(CaveState& state, const CavePlan& plan, const Backend& backend)
    : state_(state), backend_(backend), stepper_(backend.stepper(state, {})) {
  if (const FileSource* file = plan.file()) unshaped_.source = FileSource{file->path};
}

void CaveJob::advance(std::int64_t limit, const Context& /*context*/) { stepper_->advance(limit); }

void CaveJob::take_cells() {
  if (stepper_) stepper_->sync();
  stepper_.reset();
}

Tally CaveJob::count() { return stepper_ ? stepper_->count() : backend_.count(state_.grid); }

void CaveJob::save(const Path& path, const Record& run) {
  // With the margin that it still needs, a window under way is itself a larger window.
  if (stepper_) stepper_->sync();
  Recipe held = state_.recipe;
  held.size = state_.grid.size();
  if (held.window) held.window = state_.corner();
  CaveFacts facts = cave_facts(unshaped_, held, state_.step, state_.period);
  if (state_.endless) facts.position = state_.endless->position;
  Record record = record_of(facts);
  if (state_.endless) {
    assign(record, "box_position", to_string(state_.endless->box.corner));
    assign(record, "box_size", to_string(state_.endless->box.size));
  }
  const auto writer = open_snapshot_writer(path, {held.size, record}, run);
  writer->write({state_.grid, 0, held.size.rows()});
  writer->close(backend_.count(state_.grid));
  writer->publish();
}

CaveState resume_cave(CaveRequest& request, Runner& runner, const Backend& backend) {
  agree_with_run(request, runner);
  const Recipe& recipe = request.recipe;
  CaveState state{recipe, {}};
  runner.load([&](const Hdf5Reader& file) {
    StoredGrid stored = read_verified_snapshot(file, backend);
    state.step = lookup_integer(stored.facts, "steps");
    state.period = lookup(stored.facts, "settled") == Value(true)
                       ? static_cast<int>(lookup_integer(stored.facts, "period", 1, recipe.max_period))
                       : 0;
    state.endless =
        is_endless(stored.facts) ? std::optional(endless_of(stored.facts, stored.grid.size())) : std::nullopt;
    state.recipe.size = state.endless ? stored.grid.size() : recipe.size;
    if (stored.grid.size() != held_size(state.recipe, state.step)) refuse("its size does not match its run");
    state.grid = std::move(stored.grid);
  });
  if (state.endless && (request.given.contains_any({key::size, key::edge})))
    refuse("the run in {} has no bounds; leave out `size` and `edge`, or choose another folder",
           request.run.checkpoint);
  if (state.endless && !keeps_empty_floor(recipe))
    refuse("the run in {} has no bounds, so it cannot continue under a rule with B0; start again from its input",
           request.run.checkpoint);
  if (state.step > recipe.total_steps()) {
    refuse("`steps`: the run in {} is already at step {}; ask for at least that many", request.run.checkpoint,
           state.step);
  }
  require_room_to_step(state.recipe, 1);
  return state;
}

StoredGrid read_verified_snapshot(const Hdf5Reader& file, const Backend& backend) {
  StoredGrid stored = read_snapshot(file);
  const Value digest = lookup(stored.facts, "digest");
  if (digest != Value() && digest != Value(grid_digest(stored.grid.size(), backend.count(stored.grid)))) {
    refuse("its cells do not match its digest");
  }
  return stored;
}

}  // namespace doline
