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
  assign_size(record, recipe.size);
  assign(record, "rule", to_string(recipe.stages.back().rule));
  for (const auto& [name, value] : record_of(recipe)) {
    const bool of_noise = name == key::fill.name() || name == key::seed.name();
    if (name != key::size.name()) assign(record, name, of_noise && !facts.input.path.empty() ? Value() : value);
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
  if (!facts.mask.empty()) assign(record, "mask", facts.mask);
  if (facts.chunk) assign(record, "chunk", to_string(*facts.chunk));
  if (facts.drift) assign(record, "drift", *facts.drift);
  Shaping own = facts.shape.shaping;
  Shaping none;
  const Record defaults = store(settings_of(none));
  for (const auto& [name, value] : store(settings_of(own))) {
    if (value != lookup(defaults, name)) assign(record, name, value);
  }
  if (facts.shape.spawn) assign(record, "spawn", true);
  if (facts.shape.connectivity != ShapeOptions().connectivity)
    assign(record, "connectivity", std::int64_t{facts.shape.connectivity});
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

CaveFacts cave_facts(const CavePlan& plan, Recipe recipe, std::int64_t steps, int period) {
  if (recipe.stages.size() > 1) {
    const std::vector<Stage> done = stages_between(recipe, 0, steps);
    recipe.stages = done.empty() ? std::vector<Stage>{{recipe.stages[0].rule, 0}} : done;
  }
  CaveFacts facts{
      .recipe = std::move(recipe), .steps = steps, .period = period, .mask = plan.steps.mask, .shape = plan.shape};
  if (const NoiseSource* noise = plan.noise()) {
    facts.chunk = noise->chunk;
    facts.drift = noise->drift;
  } else {
    facts.input = *plan.file();
  }
  return facts;
}

Record record_of(const CaveFacts& facts) {
  Record record;
  add_recipe(record, facts);
  add_request(record, facts);
  add_findings(record, facts);
  return record;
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
