#include "run/cave/cave_maker.hpp"

#include <array>
#include <utility>

#include "cave/step/chunk.hpp"
#include "cave/step/drift.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

Value coordinates(Point cell) { return std::vector{cell.x, cell.y}; }

}  // namespace

CaveMaker::CaveMaker(const CaveRequest& request, Pins pins, CaveOutputs& outputs, const Context& context)
    : request_(request), pins_(std::move(pins)), outputs_(outputs), context_(context), recipe_(request.recipe) {}

CaveState CaveMaker::noise() {
  if (!request_.drift) return start_cave(recipe_, context_);
  if (++frame_ == 1) drifting_ = start_cave(recipe_, context_);
  if (frame_ > 1) drift(drifting_, *request_.drift, frame_, context_.isa);
  return drifting_;
}

Terrain CaveMaker::terrain_for(Seed seed, Record& facts) const {
  Terrain terrain{recipe_.edge == Edge::wrap && !recipe_.window, request_.connectivity, pins_, context_.isa};
  if (!request_.chunk) return terrain;
  constexpr std::array names{"door_left", "door_right", "door_top", "door_bottom"};
  for (std::size_t i = 0;
       const Area& door : chunk_doors(*request_.chunk, recipe_.size, request_.shaping.passage_width, seed)) {
    terrain.pins.add(recipe_.size, door, false);
    assign(facts, names.at(i++), coordinates(door.corner));
  }
  return terrain;
}

MadeCave CaveMaker::make(CaveState state, const std::function<void(CaveState&)>& advance, bool shown) {
  const bool watched = shown && outputs_.shows_steps();
  if (watched) {
    step_pinned(
        state, pins_, [&](const BitGrid& cave) { outputs_.show_step(cave); }, context_);
  } else if (!pins_.empty()) {
    step_pinned(state, pins_, {}, context_);
  } else {
    advance(state);
  }
  MadeCave made{std::move(state.grid), cave_facts(request_, state.recipe, state.step, state.period)};
  if (request_.drift) assign(made.facts, "frame", frame_);
  const Terrain terrain = terrain_for(state.recipe.seed, made.facts);
  shape(made.grid, request_.shaping, terrain, shown ? context_ : context_.silent());
  if (request_.spawn && shown) {
    const std::optional<Spawn> spawn = find_spawn(made.grid, terrain, context_);
    assign(made.facts, "start", spawn ? coordinates(spawn->start) : Value());
    assign(made.facts, "exit", spawn ? coordinates(spawn->exit) : Value());
    assign(made.facts, "exit_distance", spawn ? Value(spawn->distance) : Value());
  }
  return made;
}

Seed CaveMaker::seed_with_enough_floor(const std::function<void(CaveState&)>& advance) {
  const Seed first = recipe_.seed;
  double best = 0;
  for (Recipe attempt = recipe_; std::cmp_less(attempt.seed - first, request_.max_tries); ++attempt.seed) {
    if (context_.is_cancelled()) throw Interrupted();
    const std::int64_t floor =
        attempt.size.cells() - tally(make(start_cave(attempt, context_), advance, false).grid, context_.isa).walls;
    best = std::max(best, static_cast<double>(floor) / static_cast<double>(attempt.size.cells()));
    if (best >= request_.require_floor) return attempt.seed;
  }
  refuse(
      "--require-floor: of {} from {}, the best gave {:.3f} floor, not {}; lower it or the fill, or raise --max-tries",
      counted(request_.max_tries, "seed"), first, best, request_.require_floor);
}

MadeCave CaveMaker::next(CaveState start, const std::function<void(CaveState&)>& advance) {
  const Seed first = recipe_.seed;
  if (request_.require_floor > 0) recipe_.seed = seed_with_enough_floor(advance);
  MadeCave made = make(start.grid.empty() ? noise() : std::move(start), advance, true);
  if (request_.require_floor > 0) assign(made.facts, "tries", static_cast<std::int64_t>(recipe_.seed - first + 1));
  ++recipe_.seed;
  return made;
}

}  // namespace doline
