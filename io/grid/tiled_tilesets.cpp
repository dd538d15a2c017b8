#include "io/grid/tiled_tilesets.hpp"

#include "io/base/input_file.hpp"
#include "io/grid/tiled_map.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {

TileType type_of_tile(pugi::xml_node element) {
  const std::string type = lower(trim(element.attribute("type").as_string(element.attribute("class").value())));
  if (type.empty()) return TileType::none;
  return type == "wall" ? TileType::wall : type == "floor" ? TileType::floor : TileType::other;
}

Tilesets::Tilesets(pugi::xml_node map, const Path& folder) {
  std::map<Path, std::shared_ptr<const Types>> by_file;  // Each is read once, however often it is named.
  for (const pugi::xml_node tileset : map.children("tileset")) {
    std::shared_ptr<const Types>& types = by_first_tile_[tileset.attribute("firstgid").as_uint(1)];
    const Path source = tileset.attribute("source").value();
    if (source.empty()) {
      types = read_types(tileset);
      continue;
    }
    blame("its tileset " + printable(source.string()), [&] {
      std::error_code error;
      const Path file = std::filesystem::canonical(folder / source, error);
      if (!std::filesystem::is_regular_file(file, error))
        refuse(
            "there is no such file, and doline needs this tileset to know which tiles are wall; restore the file, or "
            "embed the tileset in the map");
      if (!by_file.contains(file)) by_file[file] = read_types(file);
      types = by_file[file];
    });
  }
}

std::shared_ptr<const Tilesets::Types> Tilesets::read_types(pugi::xml_node tileset) {
  auto types = std::make_shared<Types>();
  for (const pugi::xml_node tile : tileset.children("tile")) {
    const TileType type = (*types)[tile.attribute("id").as_uint()] = type_of_tile(tile);
    has_wall_ |= type == TileType::wall;
    has_floor_ |= type == TileType::floor;
  }
  return types;
}

std::shared_ptr<const Tilesets::Types> Tilesets::read_types(const Path& file) {
  constexpr std::size_t most_bytes = 64 << 20;
  std::string text = read_text(file, most_bytes);
  pugi::xml_document document;
  trim(text).starts_with('{') ? translate_json(text, "tileset", document) : parse_xml(text, document);
  if (document.child("tileset").empty()) refuse("is not a tileset");
  return read_types(document.child("tileset"));
}

TileType Tilesets::type_of(Gid tile) const {
  const auto after = by_first_tile_.upper_bound(tile);
  if (after == by_first_tile_.begin()) return TileType::other;
  const auto& [first_tile, types] = *std::prev(after);
  const auto found = types->find(tile - first_tile);
  return found == types->end() ? TileType::none : found->second;
}

}  // namespace doline
