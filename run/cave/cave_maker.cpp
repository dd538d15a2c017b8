#include "run/cave/cave_maker.hpp"

#include <array>
#include <utility>

#include "cave/step/activity.hpp"
#include "cave/step/backend.hpp"
#include "cave/step/chunk.hpp"
#include "cave/step/drift.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

CaveMaker::CaveMaker(const CavePlan& plan, Pins pins, std::function<void(const BitGrid&)> watch, const Context& context)
    : plan_(plan),
      noise_(plan.noise() != nullptr ? *plan.noise() : NoiseSource()),
      pins_(std::move(pins)),
      watch_(std::move(watch)),
      context_(context),
      backend_(backend_of(context)),
      recipe_(plan.recipe) {}

CaveState CaveMaker::noise() {
  if (!noise_.drift) return backend_.start_lazily(recipe_, context_);
  if (++frame_ == 1) drifting_ = backend_.start(recipe_, context_);
  if (frame_ > 1) drift(drifting_, *noise_.drift, frame_, context_.only_cancelling());
  return drifting_;
}

Terrain CaveMaker::terrain_for(Seed seed, CaveFacts& facts) const {
  Terrain terrain{plan_.wraps(), plan_.shape.connectivity, pins_, context_.isa};
  if (!noise_.chunk) return terrain;
  const std::array<Area, 4> doors = chunk_doors(*noise_.chunk, recipe_.size, plan_.shape.shaping.passage_width, seed);
  for (const Area& door : doors) terrain.pins.add(recipe_.size, door, false);
  facts.doors = {doors[0].corner, doors[1].corner, doors[2].corner, doors[3].corner};
  return terrain;
}

MadeCave CaveMaker::make(CaveState state, bool shown) {
  const StepExtras extras{&pins_, shown ? watch_ : nullptr};
  std::optional<double> activity;
  if (plan_.output.activity) {
    const std::int64_t changed = finish_and_count_changes(state, context_, extras);
    activity = static_cast<double>(changed) / static_cast<double>(state.recipe.size.cells());
  } else {
    backend_.finish(state, context_, extras);
  }
  MadeCave made{std::move(state.grid), cave_facts(plan_, state.recipe, state.step, state.period)};
  made.facts.activity = activity;
  if (state.endless) made.facts.position = state.endless->position;
  if (noise_.drift) made.facts.frame = frame_;
  const Terrain terrain = terrain_for(state.recipe.seed, made.facts);
  shape(made.grid, plan_.shape.shaping, terrain, shown ? context_ : context_.silent());
  if (plan_.shape.spawn && shown) made.facts.spawn = find_spawn(made.grid, terrain, context_);
  return made;
}

Seed CaveMaker::seed_with_enough_floor() {
  const Seed first = recipe_.seed;
  double best = 0;
  for (Recipe attempt = recipe_; std::cmp_less(attempt.seed - first, noise_.max_tries); ++attempt.seed) {
    context_.stop_if_cancelled();
    const std::int64_t floor =
        attempt.size.cells() - backend_.count(make(backend_.start_lazily(attempt, context_), false).grid).walls;
    best = std::max(best, static_cast<double>(floor) / static_cast<double>(attempt.size.cells()));
    if (best >= noise_.require_floor) return attempt.seed;
  }
  refuse(
      "`require_floor`: of {} from {}, the best gave {:.3f} floor, not {}; lower it or the fill, or raise `max_tries`",
      counted(noise_.max_tries, "seed"), first, best, noise_.require_floor);
}

MadeCave CaveMaker::next(CaveState start) {
  const Seed first = recipe_.seed;
  if (noise_.require_floor > 0) recipe_.seed = seed_with_enough_floor();
  MadeCave made = make(start.grid.empty() ? noise() : std::move(start), true);
  if (noise_.require_floor > 0) made.facts.tries = static_cast<std::int64_t>(recipe_.seed - first + 1);
  ++recipe_.seed;
  return made;
}

}  // namespace doline
