#include "run/cave_run.hpp"

#include "cave/bands.hpp"
#include "cave/stepper.hpp"
#include "kernels/refuse.hpp"

namespace doline {
namespace {

class CaveJob : public Job {
 public:
  CaveJob(CaveState& state, std::string input, Isa isa)
      : state_(state), input_(std::move(input)), isa_(isa), stepper_(state, isa) {}

  [[nodiscard]] Progress progress() const override { return {state_.step, state_.recipe.total_steps(), "step"}; }
  [[nodiscard]] bool finished() const override { return state_.finished(); }
  void advance(std::int64_t limit, const Context& /*context*/) override { stepper_.advance(limit); }

  void save(const Path& path, const Record& run) override {
    // With the margin that it still needs, a window under way is itself a larger window.
    stepper_.trim_margin();
    Recipe held = state_.recipe;
    const std::int64_t margin = (state_.grid.width() - held.size.width) / 2;
    held.size = state_.grid.size();
    if (held.window) held.window = *held.window - Point{margin, margin};
    const auto writer =
        open_snapshot_writer(path, {held.size, cave_facts(held, input_, state_.step, state_.period)}, run);
    writer->write({state_.grid, 0, held.size.height});
    writer->close(tally(state_.grid, isa_));
    writer->publish();
  }

 private:
  CaveState& state_;
  std::string input_;
  Isa isa_;
  Stepper stepper_;
};

/// Reads the input, and takes from it what the request leaves open.
BitGrid read_input(CaveRequest& request) {
  StoredGrid stored = read_grid(request.input);
  Recipe& recipe = request.recipe;
  std::erase_if(stored.facts, [&](const auto& fact) {
    return (fact.first != "rule" && fact.first != "edge") || request.given.contains(fact.first);
  });
  blame(request.input, [&] { restore(settings_of(recipe), stored.facts); });

  const Extent own = stored.grid.size();
  if (!request.given.contains("size")) recipe.size = own;
  if (recipe.size.width < own.width || recipe.size.height < own.height) {
    refuse("--size {} is smaller than the {} of {}; give a larger size, or none", to_string(recipe.size),
           to_string(own), request.input);
  }
  require_room_to_step(recipe, recipe.size == own ? 1 : 0);
  if (recipe.size == own) return std::move(stored.grid);
  BitGrid grid(recipe.size);
  grid.paste(stored.grid, {{}, own}, {(recipe.size.width - own.width) / 2, (recipe.size.height - own.height) / 2});
  return grid;
}

/// The settings that a run must keep.
Record run_settings(CaveRequest request) {
  request.input = anchored(request.input);
  request.outputs = anchored(request.outputs);
  return store(settings_of(request));
}

CaveState resume_cave(CaveRequest& request, Runner& runner, Isa isa) {
  Recipe& recipe = request.recipe;
  std::string input = anchored(request.input);
  // The margin of a window, and the end of settling, were fixed when the run began.
  const bool extendable = !recipe.window && !recipe.settles() &&
                          lookup(read_stored_run(request.run.checkpoint).settings, "steps") != Value("settle");
  runner.agree(snapshot_format, Settings{text_setting("input", "", input, "")} + settings_of(recipe),
               input.empty() ? Given{"seed"} : Given{"seed", "size", "rule", "edge"},
               extendable ? Given{"steps"} : Given());
  CaveState state{recipe, {}};
  runner.load([&](const Hdf5Reader& file) {
    StoredGrid stored = read_verified_snapshot(file, isa);
    state.step = lookup_integer(stored.facts, "steps");
    state.period = lookup(stored.facts, "settled") == Value(true)
                       ? static_cast<int>(lookup_integer(stored.facts, "period", 1, 2))
                       : 0;
    if (stored.grid.size() != held_size(recipe, state.step)) refuse("its size is not that of its run");
    state.grid = std::move(stored.grid);
  });
  if (state.step > recipe.total_steps()) {
    refuse("--steps: the run in {} is already at step {}; ask for at least that many", request.run.checkpoint,
           state.step);
  }
  require_room_to_step(recipe, 1);
  return state;
}

}  // namespace

StoredGrid read_verified_snapshot(const Hdf5Reader& file, Isa isa) {
  StoredGrid stored = read_snapshot(file);
  const Value digest = lookup(stored.facts, "digest");
  if (digest != Value() && digest != Value(grid_digest(stored.grid.size(), tally(stored.grid, isa)))) {
    refuse("its cells do not match its digest");
  }
  return stored;
}

void run_cave(CaveRequest request, const CaveHooks& hooks, const Context& context) {
  check(request);
  Runner runner(request.run, request.given, context);
  CaveState state;
  if (runner.resuming()) {
    state = resume_cave(request, runner, context.isa);
  } else if (!request.input.empty()) {
    BitGrid grid = read_input(request);
    state = {request.recipe, std::move(grid)};
  }
  const bool streams = state.grid.empty() && !runner.folder() && can_stream(request.recipe);
  if (streams) {
    require_room_to_stream(request.recipe);
  } else if (state.grid.empty()) {
    require_room_to_step(request.recipe);
  }
  CaveOutputs outputs(request, hooks, context.isa);

  // With many caves, progress counts caves.
  Context each = context;
  if (request.count > 1) each.progress = nullptr;
  Runner plain({}, {}, each);
  Recipe recipe = request.recipe;
  for (std::int64_t index = 0; index < request.count; ++index, ++recipe.seed) {
    if (request.count > 1) context.poll({index, request.count, "cave"});
    if (streams) {
      outputs.write(index, cave_facts(recipe, "", recipe.total_steps(), 0),
                    [&](const auto& take) { return stream_cave(recipe, each, take); });
      continue;
    }
    if (state.grid.empty()) state = start_cave(recipe, each);
    {
      CaveJob job(state, request.input, context.isa);
      (request.count > 1 ? plain : runner).run(job, run_settings(request));
    }
    outputs.write(index, cave_facts(recipe, request.input, state.step, state.period), bands_of(state.grid, each));
    state = {};
  }
}

}  // namespace doline
