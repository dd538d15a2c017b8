// Writing Tiled's maps. The layer "cave" is the grid, with tile 1 for floor and 2 for wall, or with the tiles of an
// autotile set.
#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <sstream>

#include "cave/make/autotile.hpp"
#include "cave/settings/recipe_settings.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/number_writer.hpp"
#include "io/grid/tileset.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// Of a hexagon's upright sides. Its rows are then 12 pixels apart.
constexpr std::int64_t hexagon_side = 8;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, const Record& attributes = {}) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key.c_str()) = printable(to_text(value)).c_str();
  return element;
}

Path tileset_for(const Path& map, const GridHeader& header) {
  return header.tileset.empty() ? tileset_path(map, header.autotile) : header.tileset;
}

/// The way from the map to its tileset.
std::string tileset_source(const Path& map, const Path& tileset) {
  const auto folder_of = [](const Path& file) { return std::filesystem::absolute(file).parent_path(); };
  const Path way = std::filesystem::relative(folder_of(tileset), folder_of(map)) / tileset.filename();
  const std::string image = way.lexically_normal().string();
  // Tiled takes a name with a colon for a URL, unless it starts as a path does.
  return image.find(':') == std::string::npos ? image : "./" + image;
}

/// It lets Tiled's terrain brush pick the same tiles.
void add_terrain(pugi::xml_node tileset, const Autotiles& set, bool has_corners) {
  const pugi::xml_node terrain =
      add_element(add_element(tileset, "wangsets"), "wangset",
                  {{"name", "cave"}, {"type", has_corners ? "mixed" : "edge"}, {"tile", "-1"}});
  add_element(terrain, "wangcolor", {{"name", "wall"}, {"color", "#ff0000"}, {"tile", "-1"}, {"probability", "1"}});
  for (std::int64_t tile = 0; const unsigned mask : set.masks()) {
    std::vector<std::int64_t> colours(8);
    for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = mask >> i & 1;
    if (mask != 0) add_element(terrain, "wangtile", {{"tileid", tile}, {"wangid", colours}});
    ++tile;
  }
}

void add_tileset(pugi::xml_node map, const std::string& source, int autotile) {
  const Extent tiles = tileset_size(autotile);
  const pugi::xml_node tileset = add_element(map, "tileset",
                                             {{"firstgid", "1"},
                                              {"name", "cave"},
                                              {"tilewidth", tile_pixels},
                                              {"tileheight", tile_pixels},
                                              {"tilecount", tiles.cells()},
                                              {"columns", tiles.width}});
  add_element(tileset, "image",
              {{"source", source}, {"width", tiles.width * tile_pixels}, {"height", tiles.height * tile_pixels}});
  for (std::int64_t tile = 0; tile <= std::max(autotile, 1); ++tile)
    add_element(tileset, "tile", {{"id", tile}, {"type", tile == autotile ? "floor" : "wall"}});
  if (autotile != 0) add_terrain(tileset, Autotiles(autotile), autotile == 47);
}

/// Adds the layers of objects, and tells the map the numbers that are still free.
void add_objects(pugi::xml_node map, const GridHeader& header) {
  std::vector<Placement> spawn;
  if (header.spawn) spawn = {{"start", {header.spawn->start, {1, 1}}}, {"exit", {header.spawn->exit, {1, 1}}}};
  const std::int64_t row_pixels = header.hex ? (tile_pixels + hexagon_side) / 2 : tile_pixels;
  std::int64_t layer = 2;
  std::int64_t id = 1;
  const auto add_layer = [&](const char* layer_name, const std::vector<Placement>& placements) {
    if (placements.empty()) return;
    const pugi::xml_node group = add_element(map, "objectgroup", {{"id", layer++}, {"name", layer_name}});
    for (const auto& [name, area] : placements) {
      add_element(group, "object",
                  {{"id", id++},
                   {"name", name},
                   {"x", area.corner.x * tile_pixels + (header.hex ? area.corner.y % 2 * tile_pixels / 2 : 0)},
                   {"y", area.corner.y * row_pixels},
                   {"width", area.size.width * tile_pixels},
                   {"height", (area.size.height - 1) * row_pixels + tile_pixels}});
    }
  };
  add_layer("spawn", spawn);
  add_layer("stamps", header.features.stamps);
  add_layer("objects", header.features.objects);
  map.attribute("nextlayerid") = std::max<std::int64_t>(layer, 3);
  map.attribute("nextobjectid") = std::max<std::int64_t>(id, 3);
}

/// With an empty line for the tiles, which are too many to hold.
std::string map_without_tiles(const Path& path, const GridHeader& header) {
  const auto [width, height, depth] = header.size;
  pugi::xml_document document;
  pugi::xml_node map = add_element(document, "map",
                                   {{"version", "1.8"},
                                    {"orientation", header.hex ? "hexagonal" : "orthogonal"},
                                    {"renderorder", "right-down"},
                                    {"width", width},
                                    {"height", height},
                                    {"tilewidth", tile_pixels},
                                    {"tileheight", tile_pixels},
                                    {"infinite", "0"},
                                    {"nextlayerid", "3"},
                                    {"nextobjectid", "3"}});
  if (header.hex) {
    map.append_attribute("hexsidelength") = hexagon_side;
    map.append_attribute("staggeraxis") = "y";
    map.append_attribute("staggerindex") = "odd";
  }
  const pugi::xml_node properties = add_element(map, "properties");
  for (const auto& [name, value] : header.facts) {
    if (value != Value()) add_element(properties, "property", {{"name", name}, {"value", value}});
  }
  add_tileset(map, tileset_source(path, tileset_for(path, header)), header.autotile);
  const pugi::xml_node layer =
      add_element(map, "layer", {{"id", "1"}, {"name", "cave"}, {"width", width}, {"height", height}});
  add_element(layer, "data", {{"encoding", "csv"}}).text() = "\n\n";
  add_objects(map, header);
  std::ostringstream text;
  text << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
  document.save(text, " ", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

/// An autotile looks at the row below it, so this waits for all rows.
class AutotileWriter : public WholeGridWriter {
 public:
  AutotileWriter(const Path& path, const GridHeader& header, std::string_view head, std::string tail)
      : WholeGridWriter(path, header), tail_(std::move(tail)) {
    file_.write(head);
  }

  void close(const Tally& /*tally*/) override {
    const Autotiles set(header_.autotile);
    Edge edge = Edge::wall;
    set_from({edge_setting(edge)}, header_.facts);
    for (Point cell; cell.y < grid_.height(); ++cell.y) {
      std::string row = cell.y == 0 ? "" : ",\n";
      for (cell.x = 0; cell.x < grid_.width(); ++cell.x)
        row += fmt::format("{}{}", cell.x == 0 ? "" : ",", 1 + set.tile_at(grid_, cell, edge));
      file_.write(row);
    }
    file_.write(tail_);
    file_.close();
  }

 private:
  std::string tail_;
};

/// A map and its tileset.
class TmxWriter : public GridWriter {
 public:
  TmxWriter(const Path& path, const GridHeader& header) {
    const std::string text = map_without_tiles(path, header);
    const std::size_t tiles_at = text.find("\n</data>");
    const std::string head = text.substr(0, tiles_at);
    if (header.autotile == 0) {
      map_ = std::make_unique<NumberWriter>(path, Punctuation{'1', "", "", ",\n"}, head, text.substr(tiles_at));
    } else {
      map_ = std::make_unique<AutotileWriter>(path, header, head, text.substr(tiles_at));
    }
    const Path tileset = tileset_for(path, header);
    if (!header.tileset_exists && !is_users_tileset(tileset))
      draw_tileset(tileset_.emplace(tileset), header.look, header.hex, header.autotile);
  }

  void write(const Band& band) override { map_->write(band); }
  void close(const Tally& tally) override { map_->close(tally); }
  void publish() override {
    if (tileset_) tileset_->publish();
    map_->publish();
  }

 private:
  std::unique_ptr<GridWriter> map_;
  std::optional<OutputFile> tileset_;
};

}  // namespace

Path tileset_path(const Path& map, int autotile) {
  return map.parent_path() /
         fmt::format("{}-tiles{}.png", map.stem().string(), autotile == 0 ? "" : std::to_string(autotile));
}

std::unique_ptr<GridWriter> open_tmx_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<TmxWriter>(path, header);
}

}  // namespace doline
