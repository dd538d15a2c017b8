// Writing Tiled's maps. The layer "cave" is the grid, with tile 1 for floor and 2 for wall.
#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <sstream>

#include "io/base/input_file.hpp"
#include "io/base/png.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/number_writer.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::int64_t tile_pixels = 16;

/// Of a hexagon's upright sides. Its rows are then 12 pixels apart.
constexpr std::int64_t hexagon_side = 8;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, const Record& attributes = {}) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key.c_str()) = printable(to_text(value)).c_str();
  return element;
}

Path tileset_for(const Path& map, const GridHeader& header) {
  return header.tileset.empty() ? tileset_path(map) : header.tileset;
}

/// The way from the map to its tileset.
std::string tileset_source(const Path& map, const Path& tileset) {
  const auto folder_of = [](const Path& file) { return std::filesystem::absolute(file).parent_path(); };
  const Path way = std::filesystem::relative(folder_of(tileset), folder_of(map)) / tileset.filename();
  const std::string image = way.lexically_normal().string();
  // Tiled takes a name with a colon for a URL, unless it starts as a path does.
  return image.find(':') == std::string::npos ? image : "./" + image;
}

void add_tileset(pugi::xml_node map, const std::string& source) {
  const pugi::xml_node tileset = add_element(map, "tileset",
                                             {{"firstgid", "1"},
                                              {"name", "cave"},
                                              {"tilewidth", tile_pixels},
                                              {"tileheight", tile_pixels},
                                              {"tilecount", "2"},
                                              {"columns", "2"}});
  add_element(tileset, "image", {{"source", source}, {"width", 2 * tile_pixels}, {"height", tile_pixels}});
  add_element(tileset, "tile", {{"id", "0"}, {"type", "floor"}});
  add_element(tileset, "tile", {{"id", "1"}, {"type", "wall"}});
}

void add_spawn(pugi::xml_node map, const Record& facts, bool hex) {
  if (lookup(facts, "start") == Value()) return;
  const pugi::xml_node group = add_element(map, "objectgroup", {{"id", "2"}, {"name", "spawn"}});
  for (std::int64_t id = 1; const char* name : {"start", "exit"}) {
    const auto cell = std::get<std::vector<std::int64_t>>(lookup(facts, name));
    add_element(group, "object",
                {{"id", id++},
                 {"name", name},
                 {"x", cell.at(0) * tile_pixels + (hex ? cell.at(1) % 2 * tile_pixels / 2 : 0)},
                 {"y", cell.at(1) * (hex ? (tile_pixels + hexagon_side) / 2 : tile_pixels)},
                 {"width", tile_pixels},
                 {"height", tile_pixels}});
  }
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
  add_tileset(map, tileset_source(path, tileset_for(path, header)));
  const pugi::xml_node layer =
      add_element(map, "layer", {{"id", "1"}, {"name", "cave"}, {"width", width}, {"height", height}});
  add_element(layer, "data", {{"encoding", "csv"}}).text() = "\n\n";
  add_spawn(map, header.facts, header.hex);
  std::ostringstream text;
  text << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
  document.save(text, " ", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

/// Draws a tile of floor and a tile of wall, and closes the file. It stores any colours that are not the usual ones.
void draw_tileset(OutputFile& file, const CaveLook& look, bool hex) {
  std::vector<Colour> palette{look.floor, look.wall};
  if (hex) palette.push_back(look.wall);
  PngWriter png(file, {2 * tile_pixels, tile_pixels}, palette, record_of(CaveLook{look.floor, look.wall}), false, hex);
  for (std::int64_t y = 0; y < tile_pixels; ++y) {
    // A hexagon's slanting sides move by two pixels a row, and its corners are clear.
    const std::int64_t clear =
        hex ? std::max<std::int64_t>(tile_pixels / 2 - 1 - 2 * std::min(y, tile_pixels - 1 - y), 0) : 0;
    std::vector<std::uint8_t> row(2 * tile_pixels, 2);
    for (const int tile : {0, 1}) std::fill_n(row.begin() + tile * tile_pixels + clear, tile_pixels - 2 * clear, tile);
    png.write_row(row.data());
  }
  png.close();
}

/// Whether the file is the user's work. It is not if drawing the colours that it stores gives the very same bytes.
bool is_users_tileset(const Path& path) {
  constexpr std::size_t most_drawn_bytes = 1024;
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return false;
  try {
    const std::string bytes = read_bytes(path, most_drawn_bytes);
    CaveLook look;
    set_from(settings_of(look), parse_png(bytes).facts);
    return std::ranges::none_of(std::array{false, true}, [&](bool hex) {
      OutputFile redrawn(path);
      draw_tileset(redrawn, look, hex);
      return read_bytes(redrawn.temporary()) == bytes;
    });
  } catch (const InputError&) {
    return true;  // It is larger, no picture, or protected.
  }
}

class TmxWriter : public NumberWriter {
 public:
  TmxWriter(const Path& path, const GridHeader& header, std::string_view map, std::size_t tiles_at)
      : NumberWriter(path, {'1', "", "", ",\n"}, map.substr(0, tiles_at), std::string(map.substr(tiles_at))) {
    const Path tileset = tileset_for(path, header);
    if (!header.tileset_exists && !is_users_tileset(tileset))
      draw_tileset(tileset_.emplace(tileset), header.look, header.hex);
  }

  void publish() override {
    if (tileset_) tileset_->publish();
    file_.publish();
  }

 private:
  std::optional<OutputFile> tileset_;
};

}  // namespace

Path tileset_path(const Path& map) { return map.parent_path() / (map.stem().string() + "-tiles.png"); }

std::unique_ptr<GridWriter> open_tmx_writer(const Path& path, const GridHeader& header) {
  const std::string map = map_without_tiles(path, header);
  return std::make_unique<TmxWriter>(path, header, map, map.find("\n</data>"));
}

}  // namespace doline
