#include "run/sweep/like_run.hpp"

#include <algorithm>

#include "cave/cave.hpp"
#include "cave/sweep/sweep_settings.hpp"
#include "io/base/page.hpp"
#include "io/grid/contact_sheet.hpp"
#include "io/grid/hex_picture.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/gpu/device_grids.hpp"
#include "run/base/spared_files.hpp"
#include "settings/command_line.hpp"

namespace doline {
namespace {

/// Beside the example, in a picture and on a page.
constexpr std::size_t recipes_pictured = 7;

void require_only_search_settings(SweepRequest& request) {
  constexpr std::array used{key::like,         key::rule,   key::rules,     key::preset,     key::stage,
                            key::fill,         key::steps,  key::max_steps, key::max_period, key::seed,
                            key::neighborhood, key::radius, key::output};
  for (const Setting& setting : settings_of(request)) {
    if (request.given.contains(setting.name) && std::ranges::none_of(used, [&](Key one) { return setting.is(one); }))
      refuse(
          "{} cannot be used with `like`, which takes its size from the example, picks its own samples and saves no "
          "checkpoints; leave it out",
          named(setting.name));
  }
}

/// The example has a say in the lattice, as an `input` has.
SweepPlan plan_search(SweepOptions options, const StoredGrid& example) {
  const bool is_3d = example.grid.size().is_3d();
  LatticeChoice choice = lattice_choice_of(options);
  choice.dimensions = is_3d ? 3 : 2;
  const Lattice lattice = choice.lattice(lattice_in(example.facts).value_or(Lattice()));
  if (lattice.is_3d() != is_3d)
    refuse("the rules are for {}, but the grid in `like` is {}", to_string(lattice), to_string(example.grid.size()));
  options.neighborhood = lattice.neighborhood();
  options.radius = lattice.radius();
  options.size = {is_3d ? "64x64x64" : "256"};
  options.samples = 1;
  options.edge = Edge::wall;
  if (options.rule.empty() && options.rules.empty() && options.stage.empty()) options.rules = "threshold";
  return SweepPlan(std::move(options));
}

/// The top left of a cave, or of its middle slice, with a cell for each pixel.
BitGrid pictured(const BitGrid& cave, bool hex) {
  const std::int64_t side = hex ? 48 : 256;
  const Extent size = cave.size();
  const BitGrid part =
      cave.cropped({{0, 0, size.depth / 2}, {std::min(size.width, side), std::min(size.height, side)}});
  return hex ? HexPicture(part.size(), 1).walls_of(part) : part;
}

/// The example, and then a cave of each of the best recipes.
std::vector<SheetCave> pictures_of(const BitGrid& example, const FoundRecipes& found, const Context& context) {
  const bool hex = found.best[0].recipe.lattice().is_hex();
  std::vector<SheetCave> caves{{pictured(example, hex), {"EXAMPLE"}}};
  for (const Resemblance& one : std::span(found.best).first(std::min(found.best.size(), recipes_pictured))) {
    Recipe recipe = one.recipe;
    const std::int64_t enough = recipe.size.is_3d() ? 256 : 512;
    recipe.size = {std::min(recipe.size.width, enough), std::min(recipe.size.height, enough),
                   std::min<std::int64_t>(recipe.size.depth, 64)};
    Record facts = record_of(recipe);
    std::erase_if(facts, [](const auto& fact) { return fact.first == key::size.name(); });
    assign_size(facts, recipe.size);
    const std::string name = recipe.is_plain() ? short_name(recipe.stages[0].rule) : "";
    const std::string steps = recipe.settles() ? "" : fmt::format("  x{}", recipe.total_steps());
    caves.push_back({pictured(make_cave(recipe, context.only_cancelling()), hex),
                     {name, fmt::format("{}{}", recipe.fill, steps)},
                     facts});
  }
  return caves;
}

void write_like_sheet(const Path& path, const std::vector<SheetCave>& caves) {
  constexpr std::int64_t least_pixels = 256;
  const Extent size = caves[0].grid.size();
  SheetLayout layout{
      .cave = size,
      .count = std::ssize(caves),
      .columns = std::min<std::int64_t>(std::ssize(caves), 4),
      .scale = static_cast<int>(std::max<std::int64_t>(least_pixels / std::max(size.width, size.height), 1)),
      .caption_lines = 2};
  for (const SheetCave& cave : caves) {
    for (const std::string& line : cave.caption) layout.caption_length = std::max(layout.caption_length, line.size());
  }
  ContactSheet sheet(path, layout);
  for (const SheetCave& cave : caves) sheet.add(cave);
  sheet.publish();
}

std::string like_page(const std::vector<SheetCave>& caves, const FoundRecipes& found) {
  Page page("like");
  write_found_recipes(page.data(), found);
  page.data().values({{"pictures", std::ssize(caves)},
                      {"width", caves[0].grid.width()},
                      {"height", caves[0].grid.height()},
                      {"colours", std::vector{to_string(floor_colour), to_string(wall_colour)}}});
  for (const SheetCave& cave : caves) page.pack(cave.grid);
  return page.text();
}

Record record_of(const Resemblance& found) {
  const Recipe& recipe = found.recipe;
  return {{"rule", recipe_name(recipe.stages[0].rule, recipe.is_plain() ? std::vector<Stage>() : recipe.stages)},
          {"fill", recipe.fill},
          {"steps", recipe.settles() ? Value("settle") : Value(recipe.total_steps())},
          {"distance", found.distance},
          {"command", command_for(found)}};
}

void write_like_table(const TextSink& sink, const FoundRecipes& found) {
  std::vector<Value> line;
  for (const auto& field : record_of(found.best[0])) line.emplace_back(field.first);
  write_csv_line(sink, line);
  for (const Resemblance& one : found.best) {
    std::ranges::transform(record_of(one), line.begin(), &Record::value_type::second);
    write_csv_line(sink, line);
  }
}

void write_like_output(const Path& path, const BitGrid& example, const FoundRecipes& found, const Context& context) {
  const std::string extension = extension_of(path);
  if (extension == ".png") return write_like_sheet(path, pictures_of(example, found, context));
  OutputFile file(path);
  if (extension == ".html") file.write(like_page(pictures_of(example, found, context), found));
  if (extension == ".csv") write_like_table(file.sink(), found);
  if (extension == ".json") {
    JsonWriter json(file.sink());
    write_found_recipes(json.object(), found);
    json.end();
    file.write("\n");
  }
  file.publish();
}

}  // namespace

FoundRecipes find_like(SweepRequest request, const Context& context, std::optional<StoredGrid> example) {
  require_only_search_settings(request);
  require_spared(request.outputs, {input_of(key::like, request.like)});
  for (const std::string& path : request.outputs) {
    require_extension(path, {".png", ".html", ".json", ".csv"});
    require_writable(path);
  }
  if (!example) example = read_cells(request.like, context);
  if (const Extent size = example->grid.size(); std::min(size.width, size.height) < least_example_side)
    refuse("`like`: the grid is {}, too small to have a texture; give one of at least {}x{}", to_string(size),
           least_example_side, least_example_side);
  const SweepPlan plan = plan_search(request.options, *example);
  require_steps_on(context.device, plan.lattice());

  FoundRecipes found = find_recipes(example->grid, plan, context);
  for (Resemblance& one : found.best) set_from({edge_setting(one.recipe.edge)}, example->facts);
  for (const std::string& path : request.outputs) write_like_output(path, example->grid, found, context);
  return found;
}

std::string command_for(const Resemblance& found) {
  Recipe recipe = found.recipe;
  Record flags = record_of(recipe);
  const Record usual = record_of(Recipe{.stages = {{life, settle}}});
  for (const Key setting : {key::edge, key::max_steps, key::max_period}) {
    if (lookup(flags, setting.name()) == lookup(usual, setting.name())) assign(flags, setting.name(), {});
  }
  assign(flags, key::seed.name(), {});
  if (recipe.is_plain() && recipe.lattice().is_classic())
    assign(flags, key::rule.name(), short_name(recipe.stages[0].rule));
  return "doline cave" + flags_for(settings_of(recipe), flags);
}

void write_found_recipes(JsonWriter& json, const FoundRecipes& found) {
  json.list("best");
  for (const Resemblance& one : found.best) json.object().values(record_of(one)).end();
  json.end().values(
      {{"close", found.is_close}, {"usual_distance", found.usual_distance}, {"seed", found.best[0].recipe.seed}});
}

}  // namespace doline
