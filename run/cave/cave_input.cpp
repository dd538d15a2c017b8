#include "run/cave/cave_input.hpp"

#include "io/grid/contact_sheet.hpp"
#include "io/grid/pattern.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/spared_files.hpp"
#include "run/cave/output_names.hpp"

namespace doline {
namespace {

/// A file's grid in the middle of the cave, on floor.
BitGrid centred(BitGrid grid, Extent size, const std::string& file) {
  const Extent own = grid.size();
  if (grid.empty() || own == size) return grid;
  if (size.width < own.width || size.height < own.height) {
    refuse("`size={}` is smaller than the {} of {}; give a larger size, or none", to_string(size), to_string(own),
           file);
  }
  BitGrid larger(size);
  larger.paste(grid, {{}, own}, {(size.width - own.width) / 2, (size.height - own.height) / 2});
  return larger;
}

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

bool sets_rule(const Given& given) {
  return given.contains("rule") || given.contains("stage") || given.contains("preset");
}
bool sets_edge(const Given& given) { return given.contains("edge") || given.contains("preset"); }

/// Names what a picture has lost, and the request does not give.
void warn_of_lost_facts(const CaveRequest& request, const StoredGrid& stored, const Context& context) {
  std::vector<std::string> lost;
  std::vector<std::string> mends;
  const auto miss = [&](const char* name, std::string mend) {
    lost.emplace_back(name);
    mends.push_back(std::move(mend));
  };
  if (stored.lost_scale == 0) return;
  if (stored.lost_scale > 1 && !request.given.contains("input_scale"))
    miss("scale", phrase("`input_scale={0}` (it looks like `scale={0}`)", stored.lost_scale));
  if (stored.facts.empty() && !sets_rule(request.given)) miss("rule", named("rule"));
  if (stored.facts.empty() && !sets_edge(request.given)) miss("edge", named("edge"));
  if (lost.empty()) return;
  context.warn(phrase("{} has doline's colours, but its {} {} gone, as when another program saves it; give {}",
                      request.input, listed(lost, "and"), lost.size() == 1 ? "is" : "are", listed(mends, "and")));
}

/// An output may replace the input only if that was a cave and nothing more, and the output is that cave carried on.
void require_carried_on(const CaveRequest& request, const StoredGrid& stored) {
  Record facts = stored.facts;
  const bool is_sheet = !take_sheet_recipes(facts).empty();
  const bool is_own_cave = lookup(facts, "steps") != Value() && !is_sheet;
  for (const std::string& pattern : request.outputs) {
    const std::string output = numbered_name(pattern, 1, 1);
    const std::string extension = extension_of(output);
    const bool same_format = request.input == "-" || extension == extension_of(request.input);
    // A map can have other layers, and a picture or a JSON file from elsewhere can hold anything.
    const bool may_hold_more = extension == ".tmx" || ((extension == ".png" || extension == ".json") && !is_own_cave);
    const bool is_illustration = extension == ".png" && (request.strip || request.color_regions);
    if (!same_format || may_hold_more || is_illustration)
      require_spared({output}, inputs_named({{"input", request.input}}, {"input"}));
  }
}

/// Whether a pattern without bounds is to stay so. It warns if the request wants that, but cannot have it.
bool stays_endless(const CaveRequest& request, const Context& context) {
  if (request.given.contains("size") || sets_edge(request.given)) return false;
  const std::string why = !request.mask.empty() ? marked("a `mask` needs a grid of one size")
                          : keeps_empty_floor(request.recipe)
                              ? ""
                              : "under B0 or a sparse limit endless floor would all turn to wall";
  if (why.empty()) return true;
  context.warn(phrase(
      "{} has no bounds, but {}, so it keeps its box of {}; choose that with `edge=open`, or another with `size`",
      request.input, why, to_string(request.recipe.size)));
  return false;
}

}  // namespace

CaveState read_input(CaveRequest& request, const CaveHooks& hooks, const Context& context) {
  StoredGrid stored = hooks.input ? hooks.input() : read_grid(request.input, context);
  if (!hooks.input) require_carried_on(request, stored);
  warn_of_lost_facts(request, stored, context);
  if (request.input_scale > 1 && stored.scale == 1)
    stored.grid = shrunk(stored.grid, request.input_scale, request.input);
  Record open;
  if (!sets_rule(request.given)) assign(open, "rule", lookup(stored.facts, "rule"));
  if (!sets_edge(request.given)) assign(open, "edge", lookup(stored.facts, "edge"));
  if (!request.given.contains("connectivity")) assign(open, "connectivity", lookup(stored.facts, "connectivity"));
  if (!asks_for_steps(request.given)) assign(open, "steps", std::int64_t{0});
  blame(request.input, [&] { set_from(settings_of(request), open); });

  const Extent own = stored.grid.size();
  if (!request.given.contains("size")) request.recipe.size = own;
  require_room_to_step(request.recipe, request.recipe.size == own ? 1 : 0);
  CaveState state{request.recipe, centred(std::move(stored.grid), request.recipe.size, request.input)};
  if (is_endless(stored.facts) && stays_endless(request, context)) {
    const Record place{{"position", lookup(stored.facts, "position")}};
    state.endless = blame(request.input, [&] { return endless_of(place, own); });
    state.recipe.edge = request.recipe.edge = Edge::open;
  }
  return state;
}

Pins read_pins(CaveRequest& request, const CaveHooks& hooks, const Context& context) {
  if (request.mask.empty()) return {};
  Pins pins = hooks.mask ? hooks.mask() : read_mask(request.mask, context);
  Extent& size = request.recipe.size;
  if (!request.given.contains("size") && request.input.empty()) size = pins.wall.size();
  return {centred(std::move(pins.wall), size, request.mask), centred(std::move(pins.floor), size, request.mask)};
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
