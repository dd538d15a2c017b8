// The picture of a map's tiles. Without an autotile set it has a tile of floor, and then a tile of wall.
#pragma once

#include "io/grid/cave_look.hpp"

namespace doline {

inline constexpr std::int64_t tile_pixels = 16;

/// In tiles. `autotile` is as in GridHeader, here and below.
[[nodiscard]] constexpr Extent tileset_size(int autotile) {
  return autotile == 0 ? Extent{2, 1} : Extent{8, autotile / 8 + 1};
}

/// It also closes the file, and stores any colours that are not the usual ones.
void draw_tileset(OutputFile& file, const CaveLook& look, bool hex, int autotile);

/// Whether the file is the user's work. It is not if drawing the colours that it stores gives the very same bytes.
[[nodiscard]] bool is_users_tileset(const Path& path);

/// Throws InputError if an existing tileset has the wrong size. For a map without autotiles, the user's own may have
/// any.
void require_tileset_fits(const Path& path, int autotile);

}  // namespace doline
