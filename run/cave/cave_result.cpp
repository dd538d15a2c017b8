#include "run/cave/cave_result.hpp"

#include "cave/regions/measurer.hpp"
#include "io/grid/grid_file.hpp"

namespace doline {
namespace {

Value coordinates(Point cell, bool is_3d = false) {
  return is_3d ? std::vector{cell.x, cell.y, cell.z} : std::vector{cell.x, cell.y};
}

void add_recipe(Record& record, const CaveFacts& facts) {
  const Recipe& recipe = facts.recipe;
  const bool from_file = !facts.input.path.empty();
  const bool places_at_random =
      !facts.shape.scatter.empty() ||
      std::ranges::any_of(facts.pinned.stamps, [](const StampOrder& one) { return !one.corner; });
  assign_size(record, recipe.size);
  assign(record, "rule", to_string(recipe.stages.back().rule));
  for (const auto& [name, value] : record_of(recipe)) {
    const bool unused = (name == key::fill.name() && (from_file || facts.noise.varies())) ||
                        (name == key::seed.name() && from_file && !places_at_random);
    if (name != key::size.name()) assign(record, name, unused ? Value() : value);
  }
  assign(record, "steps", facts.steps);
  if (!recipe.settles()) return;
  assign(record, "settled", facts.period != 0);
  assign(record, "period", facts.period != 0 ? Value(std::int64_t{facts.period}) : Value());
}

/// Only what differs from its default.
void add_request(Record& record, const CaveFacts& facts) {
  if (!facts.input.path.empty()) assign(record, "input", facts.input.path);
  if (facts.input.window) assign(record, "window", to_string(*facts.input.window));
  if (facts.input.scale > 1) assign(record, "input_scale", facts.input.scale);
  const auto stored = [](StepOptions steps, NoiseSource noise, ShapeOptions shape) {
    return store(
        without(settings_of(steps) + settings_of(noise) + settings_of(shape, noise),
                {key::activity, key::outlines, key::wall_share, key::count, key::require_floor, key::max_tries}));
  };
  const Record defaults = stored({}, {}, {});
  for (const auto& [name, value] : stored(facts.pinned, facts.noise, facts.shape)) {
    if (value != lookup(defaults, name)) assign(record, name, value);
  }
}

void add_findings(Record& record, const CaveFacts& facts) {
  if (facts.position) {
    assign(record, "endless", true);
    assign(record, "position", coordinates(*facts.position));
  }
  if (facts.frame) assign(record, "frame", *facts.frame);
  constexpr std::array door_names{"door_left", "door_right", "door_top", "door_bottom"};
  for (std::size_t i = 0; facts.doors && i < door_names.size(); ++i)
    assign(record, door_names.at(i), coordinates(facts.doors->at(i)));
  if (facts.shape.spawn) {
    const std::optional<Spawn>& spawn = facts.spawn;
    assign(record, "start", spawn ? coordinates(spawn->start, facts.recipe.size.is_3d()) : Value());
    assign(record, "exit", spawn ? coordinates(spawn->exit, facts.recipe.size.is_3d()) : Value());
    assign(record, "exit_distance", spawn ? Value(spawn->distance) : Value());
  }
  if (facts.activity) assign(record, "activity", *facts.activity);
  if (facts.tries) assign(record, "tries", *facts.tries);
}

}  // namespace

Record record_of(const CaveFacts& facts) {
  Record record;
  add_recipe(record, facts);
  add_request(record, facts);
  add_findings(record, facts);
  return record;
}

CaveFeatures features_of(const CaveFacts& facts) {
  return {facts.stamps, facts.objects, facts.shape.outlines ? std::optional(facts.outlines) : std::nullopt};
}

Record record_of(const CaveResult& result) {
  Record record = record_of(result.facts);
  assign(record, "walls", result.walls);
  assign(record, "wall_share", result.wall_share());
  assign(record, "digest", result.digest);
  for (const auto& [name, value] : result.measures ? record_of(*result.measures) : Record())
    assign(record, name, value);
  assign(record, "files", result.files);
  return record;
}

}  // namespace doline
