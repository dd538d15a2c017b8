#include "cave/make/stages.hpp"

#include <algorithm>

namespace doline {
namespace {

constexpr std::string_view source_group = "The source: noise or a file";
constexpr std::string_view replaces_noise = "a file takes the place of the random fill";

/// A flag that may repeat, whose items are parsed as they are given.
template <class Item>
Setting parsed_list_setting(Key name, const std::string& placeholder, std::vector<Item>& field,
                            Item (*parse)(std::string_view), const std::string& help) {
  const auto texts = [&field] {
    std::vector<std::string> all(field.size());
    std::ranges::transform(field, all.begin(), [](const Item& item) { return to_string(item); });
    return Value(all);
  };
  return {.name = name,
          .type = ValueType::text,
          .placeholder = placeholder,
          .help = help,
          .set = [&field, parse](std::string_view text) { field.push_back(parse(text)); },
          .get = texts,
          .clear = [&field] { field.clear(); }};
}

Setting fill_by_depth_setting(std::vector<FillAtDepth>& field) {
  return {key::fill_by_depth,
          ValueType::text,
          "ROW:FILL,...",
          "Vary the fill with the row, linearly between these points, as 0:0.3,400:0.5",
          [&field](std::string_view text) { field = parse_fill_by_depth(text); },
          [&field] { return field.empty() ? Value() : Value(to_string(field)); }};
}

}  // namespace

std::optional<Key> first_in_use(std::initializer_list<std::pair<Key, bool>> settings) {
  for (const auto& [setting, in_use] : settings) {
    if (in_use) return setting;
  }
  return std::nullopt;
}

Needs operator|(const Needs& left, const Needs& right) {
  const auto either = [&](std::optional<Key> Needs::*need) { return left.*need ? left.*need : right.*need; };
  return {either(&Needs::held), either(&Needs::whole_grid), either(&Needs::own_edges), either(&Needs::no_checkpoint)};
}

Needs needs_of(const NoiseSource& noise) {
  const std::pair chunk{key::chunk, noise.chunk.has_value()};
  const std::pair drift{key::drift, noise.drift.has_value()};
  const std::pair search{key::require_floor, noise.require_floor > 0};
  const std::pair by_depth{key::fill_by_depth, !noise.fill_by_depth.empty()};
  const std::pair map{key::fill_map, !noise.fill_map.empty()};
  return {.held = first_in_use({drift, by_depth}),
          .whole_grid = first_in_use({chunk, search, map}),
          .own_edges = first_in_use({search, map}),
          .no_checkpoint = first_in_use({{key::count, noise.count > 1}, chunk, drift, search, by_depth, map})};
}

Needs needs_of(const FileSource& file) {
  return {.held = first_in_use({{key::input, !file.streams}}),
          .no_checkpoint = first_in_use({{key::window, file.window.has_value()}})};
}

Needs needs_of(const StepOptions& steps) {
  const std::optional<Key> pins = first_in_use({{key::mask, !steps.mask.empty()}, {key::stamp, !steps.stamps.empty()}});
  const std::optional<Key> activity = first_in_use({{key::activity, steps.activity}});
  return {.held = activity, .whole_grid = pins, .own_edges = pins, .no_checkpoint = pins ? pins : activity};
}

Needs needs_of(const ShapeOptions& shape) {
  const Shaping& shaping = shape.shaping;
  const std::pair border{key::border, shaping.border > 0};
  return {.held = first_in_use({{key::outlines, shape.outlines}}),
          .whole_grid = first_in_use({border,
                                      {key::min_region, shaping.min_region > 0},
                                      {key::min_island, shaping.min_island > 0},
                                      {key::keep_largest, shaping.keep_largest},
                                      {key::connect, shaping.connect},
                                      {key::clearance, shaping.clearance > 0},
                                      {key::spawn, shape.spawn},
                                      {key::scatter, !shape.scatter.empty()}}),
          .own_edges = first_in_use({border})};
}

Settings settings_of(NoiseSource& noise) {
  return in_group(
      source_group,
      {
          share_setting(key::wall_share, noise.wall_share,
                        "Find the fill that gives this wall density, before any shaping")
              .instead_of({key::fill}, "it searches for the fill itself"),
          fill_by_depth_setting(noise.fill_by_depth)
              .instead_of({key::fill, key::wall_share, key::drift, key::input}, "it sets the fill of each row"),
          path_setting(key::fill_map, "FILE", noise.fill_map,
                       "Take the fill from a grey .png that is stretched over the cave: black is 1, and white is 0")
              .instead_of({key::fill, key::wall_share, key::drift, key::input, key::fill_by_depth},
                          "it sets the fill of each cell"),
          point_setting(key::chunk, "I,J", noise.chunk, max_cells,
                        "Make this chunk, of `size`, of an infinite world whose floor is all connected")
              .instead_of({key::window, key::edge, key::input},
                          "a chunk must join its neighbours in an infinite world"),
          integer_setting(key::count, noise.count, 1, 1'000'000,
                          "Make this many caves, with consecutive seeds. A .png or .gif shows them all; put {} in its "
                          "name to get a file for each. Other formats get numbered files")
              .not_with({key::input}, replaces_noise),
          share_setting(key::drift, noise.drift,
                        "With `count`, redraw only this fraction of the noise from each cave to the next")
              .instead_of({key::require_floor}, "drifting caves share one seed")
              .not_with({key::input}, replaces_noise)
              .only_with(key::count, "the number of caves to drift through"),
          share_setting(key::require_floor, noise.require_floor,
                        "Try further seeds until this fraction of the shaped cave is floor")
              .not_with({key::input}, replaces_noise),
          integer_setting(key::max_tries, noise.max_tries, 1, 1'000'000,
                          "The number of seeds that `require_floor` tries")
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
                                      "Pixels per cell in an `input` picture that does not store its scale")
                          .only_with(key::input),
                  });
}

Settings settings_of(StepOptions& steps) {
  return in_group(
      recipe_group,
      {path_setting(
           key::mask, "FILE", steps.mask,
           "Keep cells as wall or floor through every step: in a .txt, # is wall, . is floor and ? is free; in a "
           ".png, grey or clear is free"),
       parsed_list_setting(
           key::stamp, "FILE[@X,Y]", steps.stamps, parse_stamp_order,
           "Pin a prepared room, written as for `mask`, with its top left there or at a free place. May repeat"),
       switch_setting(key::activity, steps.activity,
                      "Also measure the fraction of cells that changed in the last step")});
}

Settings settings_of(ShapeOptions& shape, const NoiseSource& noise) {
  Settings settings =
      settings_of(shape.shaping) +
      Settings{switch_setting(key::spawn, shape.spawn, "Report a start, and a far exit that can be reached from it"),
               parsed_list_setting(key::scatter, "NAME:COUNT", shape.scatter, parse_scatter_order,
                                   "Place this many objects on reachable floor, spread apart. May repeat"),
               switch_setting(key::outlines, shape.outlines,
                              "Also give the walls' outlines as polygons, in the JSON and in a .json"),
               connectivity_setting(shape.connectivity)};
  Setting& width = setting_of(settings, key::passage_width);
  width = Setting(width).only_if([&] { return shape.shaping.connect || noise.chunk; }, {key::connect, key::chunk},
                                 "needs `connect` or `chunk`");
  return in_group("Shaping", std::move(settings));
}

}  // namespace doline
