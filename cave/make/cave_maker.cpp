#include "cave/make/cave_maker.hpp"

#include <array>
#include <utility>

#include "cave/step/activity.hpp"
#include "cave/step/backend.hpp"
#include "cave/step/chunk.hpp"
#include "cave/step/drift.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

CaveMaker::CaveMaker(const MakingPlan& plan, CaveMaterials materials, std::function<void(const BitGrid&)> watch,
                     const Context& context)
    : plan_(plan),
      noise_(plan.noise() != nullptr ? *plan.noise() : NoiseSource()),
      materials_(std::move(materials)),
      watch_(std::move(watch)),
      context_(context),
      backend_(backend_of(context)),
      recipe_(plan.recipe) {}

CaveState CaveMaker::noise_of(const Recipe& recipe) const {
  if (!noise_.fill_by_depth.empty()) return start_by_depth(recipe, noise_.fill_by_depth);
  if (!noise_.fill_map.empty()) return start_by_map(recipe, materials_.fill_map);
  return backend_.start_lazily(recipe, context_);
}

CaveState CaveMaker::noise() {
  if (!noise_.drift) return noise_of(recipe_);
  if (++frame_ == 1) drifting_ = backend_.start(recipe_, context_);
  if (frame_ > 1) drift(drifting_, *noise_.drift, frame_, context_.only_cancelling());
  return drifting_;
}

/// Returns each door's first cell on the chunk's side. A body that needs a clearance gets that much room inside each.
std::array<Point, 4> CaveMaker::pin_doors(Seed seed, Pins& pins) const {
  const Shaping& shaping = plan_.shape.shaping;
  const Extent size = recipe_.size;
  const std::array<Area, 4> doors =
      chunk_doors(*noise_.chunk, size, std::max(shaping.passage_width, shaping.clearance), seed);
  for (const auto& [corner, opening] : doors) {
    const Extent room{std::clamp<std::int64_t>(shaping.clearance, opening.width, size.width),
                      std::clamp<std::int64_t>(shaping.clearance, opening.height, size.height)};
    pins.add(size, {{std::min(corner.x, size.width - room.width), std::min(corner.y, size.height - room.height)}, room},
             false);
  }
  return {doors[0].corner, doors[1].corner, doors[2].corner, doors[3].corner};
}

/// Finds what lies on the finished cave. With a clearance, only the places that the body reaches count as floor.
void CaveMaker::furnish(MadeCave& made, const Terrain& terrain) const {
  const ShapeOptions& options = plan_.shape;
  CaveFacts& facts = made.facts;
  if (options.outlines) facts.outlines = trace_outlines(made.grid, facts.recipe.lattice().is_hex());
  if (!options.spawn && options.scatter.empty()) return;

  const bool has_body = options.shaping.clearance > 1;
  const BitGrid places = has_body ? places_for_body(made.grid, options.shaping.clearance) : BitGrid();
  const BitGrid& floor = has_body ? places : made.grid;
  const Terrain ways{.connectivity = has_body ? 4 : terrain.connectivity, .isa = terrain.isa};
  if (options.spawn) facts.spawn = find_spawn(floor, ways, context_);
  const Point corner = facts.recipe.window.value_or(Point());
  if (!options.scatter.empty())
    facts.objects =
        scatter(options.scatter, floor, ways, facts.spawn, {facts.recipe.seed, Purpose::scatter, {corner.x, corner.y}});
}

MadeCave CaveMaker::make(CaveState state, bool shown) {
  Terrain terrain{plan_.wraps(), plan_.shape.connectivity, materials_.mask, context_.isa};
  std::vector<Placement> stamps =
      place_stamps(plan_.steps.stamps, materials_.stamps, state.recipe, plan_.shape.shaping, terrain.pins);
  const StepExtras extras{&terrain.pins, shown ? watch_ : nullptr};
  std::optional<double> activity;
  if (plan_.steps.activity) {
    const std::int64_t changed = finish_and_count_changes(state, context_, extras);
    activity = static_cast<double>(changed) / static_cast<double>(state.recipe.size.cells());
  } else {
    backend_.finish(state, context_, extras);
  }

  MadeCave made{std::move(state.grid), cave_facts(plan_, state.recipe, state.step, state.period)};
  made.facts.activity = activity;
  made.facts.stamps = std::move(stamps);
  if (state.endless) made.facts.position = state.endless->position;
  if (noise_.drift) made.facts.frame = frame_;
  if (noise_.chunk) made.facts.doors = pin_doors(state.recipe.seed, terrain.pins);
  shape(made.grid, plan_.shape.shaping, terrain, shown ? context_ : context_.silent());
  if (shown) furnish(made, terrain);
  return made;
}

Seed CaveMaker::seed_with_enough_floor() {
  const Seed first = recipe_.seed;
  double best = 0;
  for (Recipe attempt = recipe_; std::cmp_less(attempt.seed - first, noise_.max_tries); ++attempt.seed) {
    context_.stop_if_cancelled();
    const std::int64_t floor = attempt.size.cells() - backend_.count(make(noise_of(attempt), false).grid).walls;
    best = std::max(best, static_cast<double>(floor) / static_cast<double>(attempt.size.cells()));
    if (best >= noise_.require_floor) return attempt.seed;
  }
  refuse(
      "`require_floor`: after {} from {}, the best cave has {:.3f} floor, which is below {}; lower this setting or the "
      "fill, or raise `max_tries`",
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
