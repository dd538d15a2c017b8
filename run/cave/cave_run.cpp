#include "run/cave/cave_run.hpp"

#include "cave/regions/labels.hpp"
#include "cave/regions/measurer.hpp"
#include "cave/step/bands.hpp"
#include "cave/step/chunk.hpp"
#include "cave/sweep/fills.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/stored_paths.hpp"
#include "run/cave/cave_input.hpp"
#include "run/cave/cave_maker.hpp"
#include "run/cave/cave_page.hpp"

namespace doline {
namespace {

class CaveJob : public Job {
 public:
  CaveJob(CaveState& state, std::string input, Isa isa)
      : state_(state), unshaped_{.input = std::move(input)}, isa_(isa), stepper_(std::in_place, state, isa) {}

  [[nodiscard]] Progress progress() const override { return {state_.step, state_.recipe.total_steps(), "step"}; }
  [[nodiscard]] bool finished() const override { return state_.finished(); }
  void advance(std::int64_t limit, const Context& /*context*/) override {
    stepper_.value().advance(limit);
    if (finished()) stepper_.reset();  // Shaping needs its memory.
  }

  void save(const Path& path, const Record& run) override {
    // With the margin that it still needs, a window under way is itself a larger window.
    if (stepper_) stepper_->trim_margin();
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
    writer->write({state_.grid, 0, held.size.height});
    writer->close(tally(state_.grid, isa_));
    writer->publish();
  }

 private:
  CaveState& state_;
  CaveRequest unshaped_;  ///< A checkpoint holds the cave before any shaping.
  Isa isa_;
  std::optional<Stepper> stepper_;
};

/// Rows count as well as cells, since a narrow cave takes a word and a few numbers for each.
void require_room_for_whole(const CaveRequest& request, const std::string& setting) {
  const Extent size = request.recipe.size;
  const std::int64_t framed = size.cells() > max_labelled_cells ? INT64_MAX : (size.width + 2) * (size.height + 2);
  if (size.cells() > max_labelled_cells || ((request.shaping.connect || request.spawn) && framed > UINT32_MAX)) {
    refuse("{} needs the whole cave at once, and {} is {}; use a smaller size, or `chunk`", named(setting),
           to_string(size), size.cells() > max_labelled_cells ? "over 2^31 cells" : "too long and narrow");
  }
  const std::int64_t bytes = 2 * size.cells() + 24 * size.height + (request.shaping.connect ? 9 * framed : 0);
  require_memory(static_cast<double>(bytes), named(setting) + ", which needs the whole cave at once,",
                 marked("use a smaller size, or `chunk`"));
}

/// For a cave from noise that came out all wall or all floor.
std::string hint_for(const Recipe& recipe, bool all_wall, Isa isa) {
  std::vector<std::string> ranges;
  for (const Interval& interval : interesting_fills(recipe, isa))
    ranges.push_back(fmt::format("{:.3g} to {:.3g}", interval.low.fill, interval.high.fill));
  return fmt::format("the cave is all {}; {}", all_wall ? "wall" : "floor",
                     ranges.empty() ? "this rule gives no cave at any fill with this size and edge"
                                    : phrase("this rule gives caves at a `fill` of about {}", one_of(ranges)));
}

/// The settings that a run must keep.
Record run_settings(CaveRequest request) {
  request.wall_share.reset();  // Its fill has been found.
  return store(settings_of(request));
}

/// Whether the steps run as a long job, which can be saved. By default only those of one plain cave do, if there are
/// more of them than can be streamed.
bool runs_as_job(const CaveRequest& request, const Runner& runner, bool shows_steps) {
  const std::string asking = checkpoint_setting_in(request.given);
  if (shows_steps && !asking.empty())
    refuse("{} excludes an output that shows the steps, since those are made in one go", named(asking));
  if (runner.folder() || !asking.empty()) return true;
  return runner.saves() && !shows_steps && can_be_saved(request) && !can_stream(request.recipe);
}

CaveState resume_cave(CaveRequest& request, Runner& runner, Isa isa) {
  Recipe& recipe = request.recipe;
  std::string input = absolute_path(request.input);
  CaveRequest before;
  runner.recall(snapshot_format, settings_of(before));
  before.input = absolute_path(before.input);
  Given open = input.empty() ? Given{"seed"} : Given{"seed", "size", "rule", "edge", "connectivity"};
  if (!input.empty() && !asks_for_steps(request.given)) open.insert("steps");
  // The margin of a window, and the end of settling, were fixed when the run began.
  const bool extendable = !recipe.window && !recipe.settles() && recipe.is_plain() && !before.recipe.settles();
  runner.agree(
      Settings{text_setting("input", "", input, ""), integer_setting("input_scale", request.input_scale, 1, 1024, "")} +
          settings_of(recipe) + finishing_settings(request),
      settings_of(before), open, extendable ? Given{"steps"} : Given());
  CaveState state{recipe, {}};
  runner.load([&](const Hdf5Reader& file) {
    StoredGrid stored = read_verified_snapshot(file, isa);
    state.step = lookup_integer(stored.facts, "steps");
    state.period = lookup(stored.facts, "settled") == Value(true)
                       ? static_cast<int>(lookup_integer(stored.facts, "period", 1, 2))
                       : 0;
    state.endless =
        is_endless(stored.facts) ? std::optional(endless_of(stored.facts, stored.grid.size())) : std::nullopt;
    state.recipe.size = state.endless ? stored.grid.size() : recipe.size;
    if (stored.grid.size() != held_size(state.recipe, state.step)) refuse("its size is not that of its run");
    state.grid = std::move(stored.grid);
  });
  if (state.endless && (request.given.contains("size") || request.given.contains("edge")))
    refuse("the run in {} has no bounds; leave out `size` and `edge`, or choose another folder",
           request.run.checkpoint);
  if (state.endless && !keeps_empty_floor(recipe))
    refuse("the run in {} has no bounds, so it cannot be run on under B0; start again from its input",
           request.run.checkpoint);
  if (state.step > recipe.total_steps()) {
    refuse("`steps`: the run in {} is already at step {}; ask for at least that many", request.run.checkpoint,
           state.step);
  }
  require_room_to_step(state.recipe, 1);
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
  request.spawn = request.spawn || request.look.show_spawn;
  Recipe& recipe = request.recipe;
  Runner runner(request.run, request.given, context);
  CaveState start;
  if (runner.resuming()) {
    start = resume_cave(request, runner, context.isa);
  } else if (!request.input.empty()) {
    start = read_input(request, hooks, context);
  }
  Pins pins = read_pins(request, hooks, context);
  if (request.chunk) {
    recipe.window = chunk_corner(*request.chunk, recipe.size);
    request.shaping.connect = true;
  }

  const std::string whole = setting_needing_whole_grid(request);
  if (!whole.empty()) require_room_for_whole(request, whole);
  if (request.measure) require_measurable(recipe.size.width);
  const bool from_noise = start.grid.empty();
  const bool may_stream = from_noise && whole.empty() && !request.drift && can_stream(recipe) && !runner.folder() &&
                          checkpoint_setting_in(request.given).empty();
  if (may_stream) require_room_to_stream(recipe);
  if (from_noise && !may_stream) require_room_to_step(recipe);
  bool hinted = !request.input.empty() || recipe.total_steps() == 0;
  CaveHooks hinting = hooks;
  hinting.made = [&](const CaveResult& cave) {
    if (hooks.made) hooks.made(cave);
    const std::int64_t walls = cave.walls;
    if ((walls == 0 || walls == recipe.size.cells()) && !std::exchange(hinted, true))
      context.warn(hint_for(recipe, walls > 0, context.isa));
  };
  CaveOutputs outputs(request, hinting, context.isa);
  CaveAlbums& albums = outputs.albums();
  const bool shows_steps = albums.shows_steps() || outputs.has_page();
  const bool streams = may_stream && !shows_steps;
  const bool as_job = runs_as_job(request, runner, shows_steps);
  if (start.endless && shows_steps) {
    start.reframe(area_of_all_steps(start, context));
    albums.show_on({start.endless->position, start.grid.size()});
  }

  // With many caves, progress counts caves.
  Context each = context;
  if (request.count > 1) each.progress = nullptr;
  if (request.wall_share) recipe.fill = fill_for_wall_share(recipe, *request.wall_share, context.only_cancelling());
  std::function<void(const BitGrid&)> watch;
  if (albums.shows_steps()) watch = [&](const BitGrid& cave) { albums.show_step(cave); };
  const PageSource page = outputs.has_page() ? PageSource{start, pins} : PageSource();
  CaveMaker maker(request, std::move(pins), watch, each);
  const auto write_held = [&](std::int64_t index, CaveState state) {
    const MadeCave made = maker.next(std::move(state));
    if (outputs.has_page()) outputs.set_page(cave_page(request, page, made.facts, context));
    outputs.write(index, made.facts, bands_of(made.grid, each));
  };
  if (as_job) {
    if (from_noise) {
      // A run with a folder is to have a checkpoint before it can be stopped.
      const Uninterrupted first_checkpoint(runner.folder().has_value());
      start = start_cave(recipe, runner.folder() ? context.silent() : context);
    }
    CaveJob job(start, request.input, context.isa);
    runner.run(job, run_settings(request));
    runner.deliver(job, [&] {
      // Shaping changes the cave, so one that may yet have to be saved is copied.
      write_held(0, runner.folder() ? std::move(start) : CaveState(start));
      if (hooks.deliver) hooks.deliver();
    });
    return;
  }
  for (std::int64_t index = 0; index < request.count; ++index) {
    if (request.count > 1) context.poll({index, request.count, "cave"});
    if (streams) {
      Recipe own = recipe;
      own.seed += static_cast<Seed>(index);
      outputs.write(index, cave_facts(request, own, own.total_steps(), 0),
                    [&](const auto& take) { return stream_cave(own, each, take); });
    } else {
      write_held(index, std::exchange(start, {}));
    }
  }
  if (hooks.deliver) hooks.deliver();
}

}  // namespace doline
