// What the tilesets of a Tiled map say of its tiles.
#pragma once

#include <map>
#include <memory>

#include "io/base/output_file.hpp"
#include "io/grid/tiled_layer.hpp"

namespace doline {

enum class TileType { floor, wall, other, none };

/// Of a tile or an object. Tiled 1.9 calls it the class.
[[nodiscard]] TileType type_of_tile(pugi::xml_node element);

class Tilesets {
 public:
  /// Those in files of their own are looked for from `folder`. Throws InputError if one is missing or damaged.
  Tilesets(pugi::xml_node map, const Path& folder);

  /// A tile belongs to the last tileset that begins at or before it.
  [[nodiscard]] TileType type_of(Gid tile) const;

  /// Whether any tile was given that type.
  [[nodiscard]] bool has(TileType type) const { return type == TileType::wall ? has_wall_ : has_floor_; }

 private:
  using Types = std::map<Gid, TileType>;  ///< By a tile's number within its tileset.

  std::shared_ptr<const Types> read_types(pugi::xml_node tileset);
  std::shared_ptr<const Types> read_types(const Path& file);

  std::map<Gid, std::shared_ptr<const Types>> by_first_tile_;
  bool has_wall_ = false;
  bool has_floor_ = false;
};

}  // namespace doline
