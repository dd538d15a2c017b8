#include "run/cave/cave_request.hpp"

#include <algorithm>

#include "cave/regions/measurer.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// The settings that the request makes use of, among those that bear on others. A preset or a rule may bring a fill
/// and an edge along, which are no mistake, so those two count only if they were given.
Given settings_in_use(const CaveRequest& request) {
  const Shaping& shaping = request.shaping;
  const std::initializer_list<std::pair<const char*, bool>> uses{
      {"fill", request.given.contains("fill")},
      {"edge", request.given.contains("edge")},
      {"window", request.recipe.window.has_value()},
      {"input", !request.input.empty()},
      {"mask", !request.mask.empty()},
      {"wall_share", request.wall_share.has_value()},
      {"chunk", request.chunk.has_value()},
      {"count", request.count > 1},
      {"drift", request.drift.has_value()},
      {"require_floor", request.require_floor > 0},
      {"border", shaping.border > 0},
      {"min_region", shaping.min_region > 0},
      {"min_island", shaping.min_island > 0},
      {"keep_largest", shaping.keep_largest},
      {"connect", shaping.connect},
      {"passage_width", shaping.passage_width > 1},
      {"spawn", request.spawn},
      {"show_spawn", request.look.show_spawn},
      {"strip", request.strip},
      {"color_regions", request.color_regions},
      {"invert", request.invert},
      {"checkpoint", !request.run.checkpoint.empty()},
      {"every", request.given.contains("every")},
      {"keep", request.given.contains("keep")},
      {"time", request.given.contains("time")},
  };
  Given names;
  for (const auto& [name, used] : uses) {
    if (used) names.insert(name);
  }
  return names;
}

/// A checkpoint holds the plain steps of one cave, and so none of these.
const std::vector<const char*>& unsaved_settings() {
  static const std::vector<const char*> names{"count", "mask", "chunk", "drift", "require_floor", "strip"};
  return names;
}

struct Exclusion {
  const char* setting;
  std::vector<const char*> others;
  const char* reason;
};

}  // namespace

Settings finishing_settings(CaveRequest& request) {
  return settings_of(request.shaping) +
         Settings{switch_setting("spawn", request.spawn, "Report a start, and a far exit that can be reached from it"),
                  connectivity_setting(request.connectivity)};
}

Settings settings_of(CaveRequest& request) {
  return settings_of(request.recipe) +
         Settings{
             share_setting("wall_share", request.wall_share,
                           "Find the fill that gives this share of wall, before any shaping"),
             text_setting("input", "FILE", request.input,
                          "Start from this file, or - for text, not from noise. It takes no steps unless `steps`, "
                          "`rule`, `stage` or `preset` is given. Its own rule and edge hold unless "
                          "given, and a larger `size` centres it on floor. Golly's patterns grow without bounds, "
                          "unless `size` or `edge` is given"),
             integer_setting("input_scale", request.input_scale, 1, 1024,
                             "Pixels to a cell's side in an `input` that does not say"),
             text_setting("mask", "FILE", request.mask,
                          "Pin cells through every step: in a .txt, # is wall, . is floor and ? is free; in a .png, "
                          "grey or clear is free"),
             {"chunk", "I,J", "Make this chunk, of `size`, of an endless world whose floor is all connected",
              [&](std::string_view text) { request.chunk = parse_point(text, max_cells); },
              [&] { return request.chunk ? Value(to_string(*request.chunk)) : Value(); },
              [&] { check_point(request.chunk.value_or(Point()), max_cells); }},
             integer_setting("count", request.count, 1, 1'000'000,
                             "Make this many caves, with consecutive seeds: numbered files, or one .png or .gif of "
                             "them all unless its name has {} for the number"),
             share_setting("drift", request.drift,
                           "With `count`, redraw only this share of the noise from each cave to the next"),
             share_setting("require_floor", request.require_floor,
                           "Try further seeds until this share of the shaped cave is floor"),
             integer_setting("max_tries", request.max_tries, 1, 1'000'000, "Seeds that `require_floor` tries"),
         } +
         finishing_settings(request) +
         Settings{
             switch_setting("measure", request.measure,
                            "Also count regions, islands and the perimeter, and tell whether the floor spans the cave"),
             list_setting("output", "FILE", request.outputs,
                          "Write .png .txt .pbm .rle .h5 .csv .json .tmx, a .gif of the steps, or an .html page with "
                          "sliders; - prints text. May repeat"),
             integer_setting("scale", request.scale, 1, 1024, "Pixels to a cell's side in pictures"),
             switch_setting("strip", request.strip, "A .png shows the first steps side by side, and then the cave"),
             switch_setting("color_regions", request.color_regions, "A .png gives each floor region a colour"),
             switch_setting("invert", request.invert,
                            "Swap wall and floor in the outputs, except .h5 and .tmx, for tools in which 1 is floor"),
             text_setting("tileset", "FILE", request.tileset,
                          "The .png of tiles for each .tmx, which is written only if it is missing"),
         } +
         settings_of(request.look) + settings_of(request.run, "steps");
}

std::string setting_needing_whole_grid(const CaveRequest& request) {
  const Given used = settings_in_use(request);
  for (const char* name : {"chunk", "border", "min_region", "min_island", "keep_largest", "connect", "spawn",
                           "show_spawn", "mask", "require_floor", "color_regions"}) {
    if (used.contains(name)) return name;
  }
  return "";
}

bool can_be_saved(const CaveRequest& request) {
  const Given used = settings_in_use(request);
  return std::ranges::none_of(unsaved_settings(), [&](const char* name) { return used.contains(name); });
}

bool asks_for_steps(const Given& given) {
  return given.contains("steps") || given.contains("rule") || given.contains("stage") || given.contains("preset");
}

void check(CaveRequest request) {
  check(request.recipe);
  check(request.look);
  check_ranges(settings_of(request));
  const Given used = settings_in_use(request);
  const auto has = [&](std::string_view name) { return used.contains(name); };
  constexpr const char* saving_reason = "a folder holds the plain steps of one cave";
  for (const Exclusion& rule : std::initializer_list<Exclusion>{
           {"window", {"edge", "input"}, "a window is cut from an endless cave of noise"},
           {"chunk",
            {"window", "edge", "input", "mask", "border", "require_floor"},
            "a chunk must join its neighbours in an endless world"},
           {"input",
            {"fill", "wall_share", "count", "drift", "require_floor"},
            "a file takes the place of the random fill"},
           {"wall_share", {"fill"}, "it finds the fill"},
           {"drift", {"require_floor"}, "drifting caves share one seed"},
           {"strip", {"count", "color_regions"}, "a strip shows the steps of one cave, in two colours"},
           {"color_regions", {"invert"}, "it colours the floor"},
           {"checkpoint", {"wall_share"}, "a run has one fill"},
           {"checkpoint", unsaved_settings(), saving_reason},
           {"every", unsaved_settings(), saving_reason},
           {"keep", unsaved_settings(), saving_reason},
           {"time", unsaved_settings(), saving_reason},
       }) {
    for (const char* other : rule.others) {
      if (has(rule.setting) && has(other))
        refuse("{} excludes {}, since {}", named(rule.setting), named(other), rule.reason);
    }
  }
  if (const std::string whole = setting_needing_whole_grid(request); !whole.empty() && request.recipe.window) {
    refuse("{} excludes `window`, since it needs the whole cave and windows would no longer join; see `chunk`",
           named(whole));
  }
  if (request.chunk && request.recipe.settles())
    refuse("`chunk` excludes `steps=settle`, since an endless cave has no last change");
  if (request.given.contains("max_steps") && !request.recipe.settles()) refuse("`max_steps` needs `steps=settle`");
  if (request.input_scale > 1 && !has("input")) refuse("`input_scale` needs `input`");
  if (has("passage_width") && !has("connect") && !has("chunk")) refuse("`passage_width` needs `connect` or `chunk`");
  if (has("drift") && !has("count") && !request.given.contains("count"))
    refuse("`drift` needs `count`, the number of caves to drift through");
}

}  // namespace doline
