#include "run/cave/cave_stages.hpp"

namespace doline {
namespace {

constexpr std::string_view source_group = "The source: noise or a file";
constexpr std::string_view replaces_noise = "a file takes the place of the random fill";

std::optional<Key> first_in_use(std::initializer_list<std::pair<Key, bool>> settings) {
  for (const auto& [setting, in_use] : settings) {
    if (in_use) return setting;
  }
  return std::nullopt;
}

}  // namespace

Needs operator|(const Needs& left, const Needs& right) {
  const auto either = [&](std::optional<Key> Needs::*need) { return left.*need ? left.*need : right.*need; };
  return {either(&Needs::held), either(&Needs::whole_grid), either(&Needs::own_edges), either(&Needs::no_checkpoint)};
}

Needs needs_of(const NoiseSource& noise) {
  const std::pair chunk{key::chunk, noise.chunk.has_value()};
  const std::pair drift{key::drift, noise.drift.has_value()};
  const std::pair search{key::require_floor, noise.require_floor > 0};
  return {.held = first_in_use({drift}),
          .whole_grid = first_in_use({chunk, search}),
          .own_edges = first_in_use({search}),
          .no_checkpoint = first_in_use({{key::count, noise.count > 1}, chunk, drift, search})};
}

Needs needs_of(const FileSource& file) {
  return {.held = first_in_use({{key::input, !file.streams}}),
          .no_checkpoint = first_in_use({{key::window, file.window.has_value()}})};
}

Needs needs_of(const StepOptions& steps) {
  if (steps.mask.empty()) return {};
  return {.whole_grid = key::mask, .own_edges = key::mask, .no_checkpoint = key::mask};
}

Needs needs_of(const ShapeOptions& shape) {
  const Shaping& shaping = shape.shaping;
  const std::pair border{key::border, shaping.border > 0};
  return {.whole_grid = first_in_use({border,
                                      {key::min_region, shaping.min_region > 0},
                                      {key::min_island, shaping.min_island > 0},
                                      {key::keep_largest, shaping.keep_largest},
                                      {key::connect, shaping.connect},
                                      {key::spawn, shape.spawn}}),
          .own_edges = first_in_use({border})};
}

Needs needs_of(const OutputOptions& output) {
  const std::pair activity{key::activity, output.activity};
  return {.held = first_in_use({activity}),
          .whole_grid =
              first_in_use({{key::show_spawn, output.look.show_spawn}, {key::color_regions, output.color_regions}}),
          .no_checkpoint = first_in_use({{key::strip, output.strip}, activity})};
}

Settings settings_of(NoiseSource& noise) {
  return in_group(
      source_group,
      {
          share_setting(key::wall_share, noise.wall_share,
                        "Find the fill that gives this share of wall, before any shaping")
              .instead_of({key::fill}, "it finds the fill"),
          point_setting(key::chunk, "I,J", noise.chunk, max_cells,
                        "Make this chunk, of `size`, of an endless world whose floor is all connected")
              .instead_of({key::window, key::edge, key::input}, "a chunk must join its neighbours in an endless world"),
          integer_setting(key::count, noise.count, 1, 1'000'000,
                          "Make this many caves, with consecutive seeds: numbered files, or one .png or .gif of them "
                          "all unless its name has {} for the number")
              .not_with({key::input}, replaces_noise),
          share_setting(key::drift, noise.drift,
                        "With `count`, redraw only this share of the noise from each cave to the next")
              .instead_of({key::require_floor}, "drifting caves share one seed")
              .not_with({key::input}, replaces_noise)
              .only_with(key::count, "the number of caves to drift through"),
          share_setting(key::require_floor, noise.require_floor,
                        "Try further seeds until this share of the shaped cave is floor")
              .not_with({key::input}, replaces_noise),
          integer_setting("max_tries", noise.max_tries, 1, 1'000'000, "Seeds that `require_floor` tries")
              .only_with(key::require_floor),
      });
}

Settings settings_of(FileSource& file) {
  return in_group(source_group,
                  {
                      path_setting(key::input, "FILE", file.path,
                                   "Start from this file, or - for text, not from noise. It takes no steps unless "
                                   "`steps`, `rule`, `stage` or `preset` is given. Its own rule and edge hold unless "
                                   "given, and a larger `size` centres it on floor. Golly's patterns grow without "
                                   "bounds, unless `size` or `edge` is given")
                          .instead_of({key::fill, key::wall_share}, std::string(replaces_noise)),
                      integer_setting(key::input_scale, file.scale, 1, 1024,
                                      "Pixels to a cell's side in an `input` that does not say")
                          .only_with(key::input),
                  });
}

Settings settings_of(StepOptions& steps) {
  return in_group(recipe_group,
                  {path_setting(key::mask, "FILE", steps.mask,
                                "Pin cells through every step: in a .txt, # is wall, . is floor and ? is free; in a "
                                ".png, grey or clear is free")});
}

Settings settings_of(ShapeOptions& shape, const NoiseSource& noise) {
  Settings settings =
      settings_of(shape.shaping) +
      Settings{switch_setting(key::spawn, shape.spawn, "Report a start, and a far exit that can be reached from it"),
               connectivity_setting(shape.connectivity)};
  Setting& width = setting_of(settings, key::passage_width);
  width = Setting(width).only_if([&] { return shape.shaping.connect || noise.chunk; }, {key::connect, key::chunk},
                                 "needs `connect` or `chunk`");
  return in_group("Shaping", std::move(settings));
}

Settings settings_of(OutputOptions& output) {
  const Settings own{
      output_setting(output.paths,
                     "Write .png .txt .pbm .rle .h5 .npy .csv .json .tmx, a .gif of the steps, or an .html page with "
                     "sliders; in three dimensions also .vox .vti .glb; - prints text. May repeat"),
      switch_setting(key::measure, output.measure,
                     "Also count regions, islands and the perimeter, and tell whether the floor spans the cave"),
      switch_setting(key::activity, output.activity, "Also measure the share of cells that changed in the last step"),
      integer_setting(key::scale, output.scale, 1, 1024, "Pixels to a cell's side in pictures").may_change_on_resume(),
      integer_setting(key::shrink, output.shrink, 1, 1 << 24,
                      "A .png is an overview, in which a pixel's shade is the wall share of NxN cells")
          .instead_of({key::scale, key::strip, key::color_regions, key::show_spawn},
                      "an overview shows no single cells")
          .may_change_on_resume(),
      switch_setting(key::strip, output.strip, "A .png shows the first steps side by side, and then the cave")
          .instead_of({key::count, key::color_regions}, "a strip shows the steps of one cave, in two colours"),
      switch_setting(key::color_regions, output.color_regions, "A .png gives each floor region a colour")
          .instead_of({key::invert}, "it colours the floor"),
      switch_setting(key::invert, output.invert,
                     "Swap wall and floor in the outputs, except .h5 and .tmx, for tools in which 1 is floor"),
      switch_setting("smooth", output.smooth, "A .glb has a smooth surface, and not the faces of cubes")
          .may_change_on_resume(),
      path_setting(key::tileset, "FILE", output.tileset,
                   "The .png of tiles for each .tmx, which is written only if it is missing"),
  };
  return in_group("Outputs", own + settings_of(output.look));
}

}  // namespace doline
