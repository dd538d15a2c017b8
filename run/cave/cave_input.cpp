#include "run/cave/cave_input.hpp"

#include "io/grid/contact_sheet.hpp"
#include "io/grid/pattern.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/spared_files.hpp"
#include "run/cave/output_names.hpp"

namespace doline {
namespace {

/// The middle cell of each square.
BitGrid shrunk(const BitGrid& grid, std::int64_t scale, const std::string& file) {
  if (grid.width() % scale != 0 || grid.height() % scale != 0)
    refuse("`input_scale={}` does not divide the {} of {}", scale, to_string(grid.size()), file);
  BitGrid small({grid.width() / scale, grid.height() / scale});
  for (std::int64_t y = 0; y < small.height(); ++y) {
    stop_if_interrupted();
    for (std::int64_t x = 0; x < small.width(); ++x)
      small.set({x, y}, grid.wall({x * scale + scale / 2, y * scale + scale / 2}));
  }
  return small;
}

bool sets_rule(const Given& given) { return given.contains_any({key::rule, key::stage, key::preset}); }
bool sets_edge(const Given& given) { return given.contains_any({key::edge, key::preset}); }

/// Gives the request the file's own rule, edge and connectivity, unless it has others.
void follow_file(CaveRequest& request, const Record& facts) {
  Settings open;
  Settings recipe = settings_of(request.recipe);
  if (!sets_rule(request.given)) open.push_back(setting_of(recipe, key::rule));
  if (!sets_edge(request.given)) open.push_back(setting_of(recipe, key::edge));
  if (!request.given.contains(key::connectivity)) open.push_back(connectivity_setting(request.shape.connectivity));
  blame(request.file.path, [&] { set_from(open, facts); });
  if (!asks_for_steps(request.given)) request.recipe.stages.front().steps = 0;
}

/// Names what a picture has lost, and the request does not give.
void warn_of_lost_facts(const CaveRequest& request, const StoredGrid& stored, const Context& context) {
  std::vector<std::string> lost;
  std::vector<std::string> mends;
  const auto miss = [&](const char* name, std::string mend) {
    lost.emplace_back(name);
    mends.push_back(std::move(mend));
  };
  if (stored.lost_scale == 0) return;
  if (stored.lost_scale > 1 && !request.given.contains(key::input_scale))
    miss("scale", phrase("`input_scale={0}` (it looks like `scale={0}`)", stored.lost_scale));
  if (stored.facts.empty() && !sets_rule(request.given)) miss("rule", named(key::rule));
  if (stored.facts.empty() && !sets_edge(request.given)) miss("edge", named(key::edge));
  if (lost.empty()) return;
  context.warn(
      phrase("{} has doline's colours, but its {} {} missing, probably because another program saved it; give {}",
             request.file.path, listed(lost, "and"), lost.size() == 1 ? "is" : "are", listed(mends, "and")));
}

/// An output may replace the input only if that was a cave and nothing more, and the output is that cave carried on.
void require_carried_on(const CaveRequest& request, const StoredGrid& stored) {
  Record facts = stored.facts;
  const bool is_sheet = !take_sheet_recipes(facts).empty();
  const bool is_own_cave = lookup(facts, "steps") != Value() && !is_sheet;
  for (const std::string& pattern : request.output.paths) {
    const std::string output = numbered_name(pattern, 1, 1);
    const std::string extension = extension_of(output);
    const bool same_format = request.file.path == "-" || extension == extension_of(request.file.path);
    // A map can have other layers, and a picture or a JSON file from elsewhere can hold anything.
    const bool may_hold_more = extension == ".tmx" || ((extension == ".png" || extension == ".json") && !is_own_cave);
    const bool is_illustration =
        extension == ".png" && (request.output.strip || request.output.color_regions || request.output.shrink > 1);
    if (!same_format || may_hold_more || is_illustration || request.file.window)
      require_spared({output}, {input_of(key::input, request.file.path)});
  }
}

/// The part of the file that the request's window cuts out.
Area window_in(Extent own, const CaveRequest& request) {
  if (!request.given.contains(key::size)) refuse("`window` cuts a part out of the `input`, and needs its `size`");
  const Area area{request.file.window.value(), request.recipe.size};
  if (area.size.is_3d() != own.is_3d() || !lies_in(own, area)) {
    refuse("`window`: {} cells at {} do not fit inside the {} of {}", to_string(area.size), to_string(area.corner),
           to_string(own), request.file.path);
  }
  return area;
}

/// Whether a pattern without bounds is to stay so. It warns if the request wants that, but cannot have it.
bool stays_endless(const CaveRequest& request, const Context& context) {
  if (request.given.contains(key::size) || sets_edge(request.given)) return false;
  const std::optional<Key> pins = needs_of(request.steps).whole_grid;
  const std::string why = pins ? phrase("a {} needs a grid of one size", named(*pins))
                          : keeps_empty_floor(request.recipe)
                              ? ""
                              : "a rule with B0 or a sparse limit would turn the whole infinite floor into wall";
  if (why.empty()) return true;
  context.warn(
      phrase("{} has no bounds, but {}, so it runs in its bounding box of {}; give `edge=open` to confirm this, or "
             "`size` for another box",
             request.file.path, why, to_string(request.recipe.size)));
  return false;
}

}  // namespace

CaveState read_input(CaveRequest& request, std::optional<SavedCave>& saved, const CaveHooks& hooks,
                     const Context& context) {
  if (!hooks.input && extension_of(request.file.path) == ".h5" && request.file.scale == 1)
    saved.emplace(request.file.path);
  StoredGrid stored = saved         ? StoredGrid{{}, saved->facts()}
                      : hooks.input ? hooks.input()
                                    : read_grid(request.file.path, context);
  if (!hooks.input) require_carried_on(request, stored);
  warn_of_lost_facts(request, stored, context);
  if (request.file.scale > 1 && stored.scale == 1 && !stored.grid.size().is_3d())
    stored.grid = shrunk(stored.grid, request.file.scale, request.file.path);
  follow_file(request, stored.facts);
  // A part of a torus is no torus.
  if (request.file.window && request.recipe.edge == Edge::wrap) request.recipe.edge = Edge::wall;

  Extent own = saved ? saved->size() : stored.grid.size();
  if (!request.given.contains(key::size)) request.recipe.size = own;
  if (request.file.window) {
    const Area area = window_in(own, request);
    own = area.size;
    if (saved) saved->cut(area);
    if (!saved) stored.grid = stored.grid.cropped(area);
  }
  request.written.choice.dimensions = request.recipe.size.is_3d() ? 3 : 2;
  bind_lattice(request, blame(request.file.path, [&] { return lattice_in(stored.facts); }));
  if (request.file.window) check_window(*request.file.window, request.recipe.lattice());

  const bool same_size = request.recipe.size == own;
  const bool may_grow = is_endless(stored.facts) && !request.file.window;
  request.file.streams = saved && same_size && request.recipe.total_steps() == 0 && !may_grow;
  if (request.file.streams) return {request.recipe, {}};
  if (saved) stored.grid = saved->read();
  saved.reset();
  require_room_to_step(request.recipe, same_size ? 1 : 0);
  CaveState state{request.recipe, centred(std::move(stored.grid), request.recipe.size, request.file.path,
                                          request.recipe.lattice().is_hex())};
  if (is_endless(stored.facts) && stays_endless(request, context)) {
    const Record place{{"position", lookup(stored.facts, "position")}};
    state.endless = blame(request.file.path, [&] { return endless_of(place, own); });
    state.recipe.edge = request.recipe.edge = Edge::open;
    state.endless->position.y &= request.recipe.lattice().is_hex() ? ~1 : ~0;
  }
  return state;
}

CaveMaterials read_materials(CaveRequest& request, const CaveHooks& hooks, const Context& context) {
  const auto held_or = [&](Pins (*read)(const Path&, const Context&)) {
    return [&, read](const std::string& name) {
      return hooks.pins.contains(name) ? hooks.pins.at(name) : read(name, context);
    };
  };
  const auto fills = [&](const std::string& name) { return hooks.fill_map ? *hooks.fill_map : read_fill_map(name); };
  return read_materials(request, {held_or(read_mask), held_or(read_stamp), fills});
}

Endless endless_of(const Record& facts, Extent size) {
  const auto point = [&](const char* name) {
    return blame(name, [&] { return parse_point(to_text(lookup(facts, name)), 2 * max_coordinate); });
  };
  const Point position = lookup(facts, "position") == Value() ? Point() : point("position");
  if (lookup(facts, "box_size") == Value()) return {position, {position, size}};
  return {position, {point("box_position"), parse_extent(to_text(lookup(facts, "box_size")))}};
}

}  // namespace doline
