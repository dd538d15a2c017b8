// The tiles of one layer of a Tiled map, in any of its encodings. These throw InputError.
#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <functional>
#include <span>

#include "kernels/geometry.hpp"

namespace doline {

/// A tile's number in the map, which Tiled calls its global ID. 0 is an empty cell.
using Gid = std::uint32_t;

/// The highest four bits of a tile's number say how it is flipped.
inline constexpr Gid unflipped = 0x0fffffff;

using TakeTile = std::function<void(Point cell, Gid tile)>;

struct TileLayer {
  pugi::xml_node element;
  bool in_chunks = false;  ///< As in an infinite map, whose layers have no fixed size.

  TileLayer(pugi::xml_node layer, bool infinite_map);

  /// Unless it is in chunks.
  [[nodiscard]] Extent size() const;

  /// Hands over each cell that is not empty, with its tile unflipped.
  void for_each_tile(const TakeTile& take) const;
};

/// Applies `require_modest_expansion` to the compressed layers together, by the sizes that they declare.
void require_modest_expansion(std::span<const TileLayer> layers);

}  // namespace doline
