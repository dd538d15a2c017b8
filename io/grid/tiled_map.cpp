#include "io/grid/tiled_map.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "cave/step/endless.hpp"
#include "io/base/encodings.hpp"
#include "io/base/input_file.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// A tile's number in the map. Its highest four bits say how it is flipped.
using Gid = std::uint32_t;
constexpr Gid unflipped = 0x0fffffff;

using TakeTile = std::function<void(Point cell, Gid tile)>;

std::int64_t whole_attribute(pugi::xml_node node, const char* name, std::int64_t least) {
  return blame(name, [&] { return parse_integer(node.attribute(name).value(), least, INT32_MAX); });
}

std::vector<pugi::xml_node> elements_named(const pugi::xml_document& document, std::string_view name) {
  std::vector<pugi::xml_node> found;
  std::ignore = document.find_node([&](pugi::xml_node node) {
    if (node.name() == name) found.push_back(node);
    return false;
  });
  return found;
}

/// For each tile that has a meaning, whether it is wall. A tile's type or class says so. If none is of the type wall,
/// the first two tiles of the tileset "cave", or else of the first, are floor and wall.
std::map<Gid, bool> tile_meanings(const pugi::xml_document& document, const Path& folder) {
  std::map<Gid, bool> meanings{{0, false}};
  std::optional<Gid> own;
  for (pugi::xml_node tileset : elements_named(document, "tileset")) {
    const Gid first = tileset.attribute("firstgid").as_uint(1);
    const Path source = tileset.attribute("source").value();
    pugi::xml_document outside;
    if (std::error_code error; !source.empty() && std::filesystem::is_regular_file(folder / source, error)) {
      blame(printable(source.string()), [&] {
        const std::string text = read_text(folder / source, 1 << 26);
        if (trim(text).starts_with('{')) return translate_json(text, "tileset", outside);
        if (!outside.load_buffer(text.data(), text.size())) refuse("is not a whole tileset");
      });
      tileset = outside.child("tileset");
    }
    if (!own || lower(tileset.attribute("name").as_string(source.stem().c_str())) == "cave") own = first;
    for (const pugi::xml_node tile : tileset.children("tile")) {
      const std::string type = lower(tile.attribute("type").as_string(tile.attribute("class").value()));
      if (type == "wall" || type == "floor") meanings[first + tile.attribute("id").as_uint()] = type == "wall";
    }
  }
  if (std::ranges::none_of(meanings, [](const auto& meaning) { return meaning.second; })) {
    meanings.emplace(own.value_or(1), false);
    meanings.emplace(own.value_or(1) + 1, true);
  }
  return meanings;
}

void decode_csv(std::string_view text, const std::function<void(Gid)>& take) {
  constexpr std::string_view between = ", \t\r\n";
  for (std::size_t at = text.find_first_not_of(between); at != std::string_view::npos;) {
    Gid tile = 0;
    const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), tile);
    if (error != std::errc()) refuse("{} is not a tile", in_quotes(text.substr(at)));
    take(tile);
    at = text.find_first_not_of(between, static_cast<std::size_t>(end - text.data()));
  }
}

void decode_base64(std::string_view text, std::string_view compression, const std::function<void(Gid)>& take) {
  Gid tile = 0;
  std::size_t count = 0;
  const TextSink gather = [&](std::string_view bytes) {
    for (const char byte : bytes) {
      tile = tile >> 8 | Gid{static_cast<unsigned char>(byte)} << 24;
      if (++count % 4 == 0) take(tile);
    }
  };
  const std::string bytes = from_base64(text);
  if (compression.empty()) return gather(bytes);
  if (compression == "zlib" || compression == "gzip") return inflate_into(bytes, gather);
  if (compression == "zstd") return unzstd_into(bytes, gather);
  refuse("the compression {} is not known", in_quotes(compression));
}

/// `holder` is the layer's data, or one of its chunks.
void read_tiles(pugi::xml_node data, pugi::xml_node holder, Area area, const TakeTile& take) {
  std::int64_t count = 0;
  const auto next = [&](Gid tile) {
    if (count == area.size.cells()) refuse("it is {}, but has more tiles", to_string(area.size));
    if (count % 65536 == 0) stop_if_interrupted();
    if ((tile & unflipped) != 0)
      take(area.corner + Point{count % area.size.width, count / area.size.width}, tile & unflipped);
    ++count;
  };
  const std::string encoding = lower(data.attribute("encoding").value());
  if (encoding == "csv") {
    decode_csv(holder.text().get(), next);
  } else if (encoding == "base64") {
    decode_base64(holder.text().get(), data.attribute("compression").value(), next);
  } else {
    if (!encoding.empty()) refuse("the encoding {} is not known", in_quotes(encoding));
    for (const pugi::xml_node tile : holder.children("tile")) next(tile.attribute("gid").as_uint());
  }
  if (count < area.size.cells()) refuse("it is {}, but has {}", to_string(area.size), counted(count, "tile"));
}

Extent size_of(pugi::xml_node node) { return {whole_attribute(node, "width", 1), whole_attribute(node, "height", 1)}; }

/// Of an infinite map. Tiled gives an empty one no chunk and no text.
bool is_in_chunks(pugi::xml_node layer) {
  const pugi::xml_node data = layer.child("data");
  return !data.child("chunk").empty() ||
         (layer.root().child("map").attribute("infinite").as_bool() && data.first_child().empty());
}

/// Hands over each tile that is not erased.
void for_each_tile(pugi::xml_node layer, const TakeTile& take) {
  blame("the layer " + in_quotes(layer.attribute("name").value()), [&] {
    const pugi::xml_node data = layer.child("data");
    if (!is_in_chunks(layer)) return read_tiles(data, data, {{}, size_of(layer)}, take);
    for (const pugi::xml_node chunk : data.children("chunk")) {
      const Point corner{whole_attribute(chunk, "x", INT32_MIN), whole_attribute(chunk, "y", INT32_MIN)};
      read_tiles(data, chunk, {corner, size_of(chunk)}, take);
    }
  });
}

BitGrid grid_of(pugi::xml_node layer, const std::map<Gid, bool>& meanings) {
  Area area;
  if (is_in_chunks(layer)) {
    for_each_tile(layer, [&](Point cell, Gid) { area = enclosing(area, {cell, {1, 1}}); });
    if (area.size.width == 0) refuse("the layer {} has no tiles", in_quotes(layer.attribute("name").value()));
  } else {
    area.size = blame("its layer", [&] { return size_of(layer); });
  }
  BitGrid grid(area.size);
  for_each_tile(layer, [&](Point cell, Gid tile) {
    const auto meaning = meanings.find(tile);
    if (meaning == meanings.end())
      refuse(
          "the tile at {} is neither floor nor wall; in Tiled, give it one of those as its type or class, or move it "
          "to another layer",
          to_string(cell));
    grid.set(cell - area.corner, meaning->second);
  });
  return grid;
}

}  // namespace

StoredGrid read_map(const pugi::xml_document& document, const Path& folder) {
  const std::vector<pugi::xml_node> layers = elements_named(document, "layer");
  if (layers.empty()) refuse("has no tile layer");
  const auto name_of = [](pugi::xml_node layer) -> std::string_view { return layer.attribute("name").value(); };
  const auto named_cave =
      std::ranges::find_if(layers, [&](pugi::xml_node layer) { return lower(trim(name_of(layer))) == "cave"; });
  const pugi::xml_node chosen = named_cave == layers.end() ? layers[0] : *named_cave;
  const std::map<Gid, bool> meanings = tile_meanings(document, folder);
  StoredGrid stored{grid_of(chosen, meanings)};

  for (const pugi::xml_node layer : layers) {
    if (layer == chosen) continue;
    bool has_walls = false;
    for_each_tile(layer,
                  [&](Point, Gid tile) { has_walls = has_walls || (meanings.contains(tile) && meanings.at(tile)); });
    if (!has_walls) continue;
    stored.doubts.push_back(
        fmt::format("only the layer {} is read, but {} has walls too; merge them, or name the one to read cave",
                    in_quotes(name_of(chosen)), in_quotes(name_of(layer))));
    break;
  }
  for (const pugi::xml_node property : document.child("map").child("properties").children("property")) {
    const std::string_view name = property.attribute("name").value();
    if (name == "rule" || name == "edge" || name == "endless" || name == "position")
      assign(stored.facts, name, std::string(property.attribute("value").value()));
  }
  return stored;
}

StoredGrid parse_tmx(std::string text, const Path& folder) {
  // What comes before a mistake is still parsed. Version 0.1.0 reads a map with one after its tiles.
  const std::size_t tiles_end = text.rfind("</data>");
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer_inplace(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed && static_cast<std::size_t>(parsed.offset) <= tiles_end)
    refuse("is damaged or cut short: this is not XML at byte {} ({})", parsed.offset + 1, lower(parsed.description()));
  StoredGrid stored = read_map(document, folder);
  if (!parsed) stored.doubts.emplace_back("it is damaged or cut short after a layer, so a later one may be missing");
  return stored;
}

}  // namespace doline
