// Which layer of a map is the grid, and which of its tiles are wall. Whatever the map leaves open is refused.
#include "io/grid/tiled_map.hpp"

#include <algorithm>
#include <array>

#include "cave/recipe.hpp"
#include "cave/step/endless.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/tiled_tilesets.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// At any depth of groups. A tile's own shapes of collision are no layers.
std::vector<pugi::xml_node> layers_of(const pugi::xml_document& document, std::string_view element) {
  std::vector<pugi::xml_node> found;
  std::ignore = document.find_node([&](pugi::xml_node node) {
    if (node.name() == element && std::string_view(node.parent().name()) != "tile") found.push_back(node);
    return false;
  });
  return found;
}

std::string layer_name(pugi::xml_node layer) { return lower(trim(layer.attribute("name").value())); }
std::string layer_title(pugi::xml_node layer) { return in_quotes(layer.attribute("name").value()); }

bool is_named_for_walls(pugi::xml_node layer) {
  constexpr std::array<std::string_view, 4> names{"wall", "walls", "collision", "collisions"};
  return std::ranges::count(names, layer_name(layer)) > 0;
}

/// An isometric map is a square grid seen at an angle. In a staggered one, other cells are neighbours.
bool has_hexagons(pugi::xml_node map) {
  const std::string orientation = lower(map.attribute("orientation").value());
  if (orientation == "staggered")
    refuse("is a staggered map, which doline does not support; use an orthogonal, isometric or hexagonal map");
  if (orientation != "hexagonal") return false;
  if (lower(map.attribute("staggeraxis").as_string("y")) != "y" ||
      lower(map.attribute("staggerindex").as_string("odd")) != "odd" || map.attribute("infinite").as_bool()) {
    refuse(
        "is a hexagonal map, but doline's hexagons have their odd rows shifted; in the map's properties, set Stagger "
        "Axis to Y and Stagger Index to Odd, and turn Infinite off");
  }
  return true;
}

/// What a tile layer holds. A tile is unknown if its type is neither wall nor floor.
struct LayerSurvey {
  TileLayer layer;
  Area area{};  ///< In an infinite map, the box around its tiles.
  std::int64_t tiles = 0;
  bool has_wall = false;
  bool has_floor = false;
  Gid first_unknown = 0;
  Point first_unknown_cell{};
  bool several_unknown = false;

  [[nodiscard]] bool has_empty_cells() const { return tiles < area.size.cells(); }
  [[nodiscard]] bool holds_walls() const { return has_wall || (tiles > 0 && is_named_for_walls(layer.element)); }
};

LayerSurvey survey_layer(const TileLayer& layer, const Tilesets& tilesets) {
  LayerSurvey survey{layer};
  layer.for_each_tile([&](Point cell, Gid tile) {
    ++survey.tiles;
    if (layer.in_chunks) survey.area = enclosing(survey.area, {cell, {1, 1}});
    const TileType type = tilesets.type_of(tile);
    if (type == TileType::wall) {
      survey.has_wall = true;
    } else if (type == TileType::floor) {
      survey.has_floor = true;
    } else if (survey.first_unknown == 0) {
      survey.first_unknown = tile;
      survey.first_unknown_cell = cell;
    } else {
      survey.several_unknown |= tile != survey.first_unknown;
    }
  });
  if (!layer.in_chunks) survey.area.size = layer.size();
  return survey;
}

/// The layers of tiles, and then those of objects, that hold walls.
std::vector<pugi::xml_node> layers_with_walls(const pugi::xml_document& document,
                                              std::span<const LayerSurvey> surveys) {
  std::vector<pugi::xml_node> found;
  for (const LayerSurvey& survey : surveys) {
    if (survey.holds_walls()) found.push_back(survey.layer.element);
  }
  for (const pugi::xml_node layer : layers_of(document, "objectgroup")) {
    const bool named = is_named_for_walls(layer);
    const auto is_wall = [&](pugi::xml_node node) {
      return std::string_view(node.name()) == "object" && (named || type_of_tile(node) == TileType::wall);
    };
    if (!layer.find_child(is_wall).empty()) found.push_back(layer);
  }
  return found;
}

/// The layer named cave, or else the only one with walls, or else the only one with tiles.
const LayerSurvey& choose_layer(std::span<const LayerSurvey> surveys, std::span<const pugi::xml_node> with_walls) {
  for (const LayerSurvey& survey : surveys) {
    if (layer_name(survey.layer.element) == "cave") return survey;
  }
  if (with_walls.size() > 1) {
    refuse("the layers {} and {} both have walls; merge them, or rename the one that doline should read to cave",
           layer_title(with_walls[0]), layer_title(with_walls[1]));
  }
  if (with_walls.size() == 1) {
    const auto found = std::ranges::find_if(surveys, &LayerSurvey::holds_walls);
    if (found != surveys.end()) return *found;
    refuse("the walls of the layer {} are objects, but only tiles are read; paint them on a tile layer named walls",
           layer_title(with_walls[0]));
  }
  const auto is_painted = [](const LayerSurvey& survey) { return survey.tiles > 0; };
  if (std::ranges::count_if(surveys, is_painted) > 1) {
    refuse(
        "it does not say which layer has the walls; in Tiled, name that layer walls, or give its tiles the type or "
        "class wall");
  }
  const auto painted = std::ranges::find_if(surveys, is_painted);
  return painted == surveys.end() ? surveys[0] : *painted;
}

/// Whether the layer's unknown tiles are wall, where the rest of the map leaves only one meaning for them.
bool unknown_tiles_are_wall(const LayerSurvey& survey, const Tilesets& tilesets) {
  const bool shows_floor = survey.has_floor || survey.has_empty_cells();
  if (is_named_for_walls(survey.layer.element) && shows_floor) return true;
  // A map with two kinds of cell needs a type for only one of them.
  const bool one_untyped = !survey.several_unknown && tilesets.type_of(survey.first_unknown) == TileType::none;
  if (one_untyped && !survey.has_empty_cells()) {
    if (survey.has_floor && !tilesets.has(TileType::wall)) return true;
    if (survey.has_wall && !tilesets.has(TileType::floor)) return false;
  }
  refuse(
      "the tile at {} is neither floor nor wall; in Tiled, give it one of those as its type or class, or keep the "
      "walls alone on a layer named walls",
      to_string(survey.first_unknown_cell));
}

BitGrid grid_of(const LayerSurvey& survey, const Tilesets& tilesets) {
  if (survey.area.size.width == 0) refuse("the layer {} has no tiles", layer_title(survey.layer.element));
  BitGrid grid(survey.area.size);
  const bool unknown_is_wall = survey.first_unknown != 0 && unknown_tiles_are_wall(survey, tilesets);
  const bool knows_walls = survey.has_wall || unknown_is_wall || tilesets.has(TileType::wall);
  if (survey.has_floor && survey.has_empty_cells() && !knows_walls) {
    refuse(
        "it has only floor and empty cells, which may be wall or floor; in Tiled, paint the walls with a tile of the "
        "type or class wall");
  }
  survey.layer.for_each_tile([&](Point cell, Gid tile) {
    const TileType type = tilesets.type_of(tile);
    grid.set(cell - survey.area.corner, type == TileType::wall || (type != TileType::floor && unknown_is_wall));
  });
  return grid;
}

}  // namespace

StoredGrid read_map(const pugi::xml_document& document, const Path& folder) {
  const pugi::xml_node map = document.child("map");
  if (map.empty()) refuse("is not a map from Tiled, whose outermost element is <map>");
  const bool hex = has_hexagons(map);
  const bool infinite = map.attribute("infinite").as_bool();
  std::vector<TileLayer> layers;
  for (const pugi::xml_node layer : layers_of(document, "layer")) layers.emplace_back(layer, infinite);
  if (layers.empty()) refuse("has no tile layer");
  require_modest_expansion(layers);

  const Tilesets tilesets(map, folder);
  std::vector<LayerSurvey> surveys;
  surveys.reserve(layers.size());
  for (const TileLayer& layer : layers) surveys.push_back(survey_layer(layer, tilesets));
  std::vector<pugi::xml_node> with_walls = layers_with_walls(document, surveys);
  const LayerSurvey& chosen = choose_layer(surveys, with_walls);
  StoredGrid stored{grid_of(chosen, tilesets)};

  std::erase(with_walls, chosen.layer.element);
  if (!with_walls.empty()) {
    stored.doubts.push_back(
        fmt::format("only the layer {} is read, but {} has walls too; to read them all, merge the two",
                    layer_title(chosen.layer.element), layer_title(with_walls[0])));
  }
  for (const pugi::xml_node property : map.child("properties").children("property")) {
    const std::string_view name = property.attribute("name").value();
    if (name == "rule" || name == "edge" || name == "endless" || name == "position")
      assign(stored.facts, name, std::string(property.attribute("value").value()));
  }
  if (const Lattice hexagons(Neighborhood::hex); hex && lattice_in(stored.facts) != hexagons)
    assign(stored.facts, "rule", to_string(usual_recipe(hexagons).stages[0].rule));
  return stored;
}

void parse_xml(std::string& text, pugi::xml_document& document) {
  constexpr double bytes_per_element = 100;  // pugixml's node and one attribute.
  require_memory(bytes_per_element * static_cast<double>(std::ranges::count(text, '<')), "reading it",
                 "in Tiled, set the map's tile layer format to CSV");
  const pugi::xml_parse_result parsed =
      document.load_buffer_inplace(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed)
    refuse("is damaged or cut short: this is not XML at byte {} ({})", parsed.offset + 1, lower(parsed.description()));
}

StoredGrid parse_tmx(std::string text, const Path& folder) {
  pugi::xml_document document;
  parse_xml(text, document);
  return read_map(document, folder);
}

}  // namespace doline
