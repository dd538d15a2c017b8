#include "io/grid/tileset.hpp"

#include <algorithm>

#include "cave/make/autotile.hpp"
#include "io/base/input_file.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

void draw_two_tiles(OutputFile& file, const CaveLook& look, bool hex) {
  const auto palette = hex ? std::vector{look.floor, look.wall, look.wall} : std::vector{look.floor, look.wall};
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

/// 0 for floor, 1 for wall and 2 for a wall's edge. The edge faces floor, and its outer corners are cut off.
std::uint8_t pixel_of_wall(unsigned mask, Point pixel, bool has_corners) {
  constexpr std::int64_t edge = 3;
  const std::array distances{pixel.y, tile_pixels - 1 - pixel.x, tile_pixels - 1 - pixel.y, pixel.x};  // To each side.
  const auto is_floor = [&](std::size_t neighbour) { return (mask >> neighbour % 8 & 1) == 0; };
  std::int64_t depth = tile_pixels;
  for (std::size_t side = 0; side < distances.size(); ++side) {
    const std::int64_t from_corner = distances[side] + distances[(side + 1) % 4];
    if (is_floor(2 * side)) depth = std::min(depth, distances[side]);
    if (is_floor(2 * side) && is_floor(2 * side + 2)) depth = std::min(depth, from_corner - edge);
    if (has_corners && is_floor(2 * side + 1)) depth = std::min(depth, from_corner);
  }
  return depth < 0 ? 0 : depth < edge ? 2 : 1;
}

void draw_autotiles(OutputFile& file, const CaveLook& look, int autotile) {
  const auto between = [](int a, int b) { return static_cast<std::uint8_t>((a + b) / 2); };
  const Colour edge{between(look.floor.red, look.wall.red), between(look.floor.green, look.wall.green),
                    between(look.floor.blue, look.wall.blue)};
  const Extent tiles = tileset_size(autotile);
  const Autotiles set(autotile);
  PngWriter png(file, picture_size(tiles, tile_pixels), {look.floor, look.wall, edge},
                record_of(CaveLook{look.floor, look.wall}));
  for (std::int64_t y = 0; y < tiles.height * tile_pixels; ++y) {
    std::vector<std::uint8_t> row;
    for (std::int64_t x = 0; x < tiles.width * tile_pixels; ++x) {
      const auto tile = static_cast<std::size_t>(y / tile_pixels * tiles.width + x / tile_pixels);
      row.push_back(tile < set.masks().size()
                        ? pixel_of_wall(set.masks()[tile], {x % tile_pixels, y % tile_pixels}, autotile == 47)
                        : 0);
    }
    png.write_row(row.data());
  }
  png.close();
}

}  // namespace

void draw_tileset(OutputFile& file, const CaveLook& look, bool hex, int autotile) {
  autotile == 0 ? draw_two_tiles(file, look, hex) : draw_autotiles(file, look, autotile);
}

bool is_users_tileset(const Path& path) {
  constexpr std::size_t most_drawn_bytes = 4096;
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return false;
  try {
    const std::string bytes = read_bytes(path, most_drawn_bytes);
    CaveLook look;
    set_from(settings_of(look), parse_png(bytes).facts);
    return std::ranges::none_of(
        std::array{std::pair{false, 0}, std::pair{true, 0}, std::pair{false, 16}, std::pair{false, 47}},
        [&](auto kind) {
          OutputFile redrawn(path);
          draw_tileset(redrawn, look, kind.first, kind.second);
          return read_bytes(redrawn.temporary()) == bytes;
        });
  } catch (const InputError&) {
    return true;  // It is larger, no picture, or protected.
  }
}

void require_tileset_fits(const Path& path, int autotile) {
  if (autotile == 0 && is_users_tileset(path)) return;
  blame(printable(path.string()), [&] {
    const Extent size = parse_fill_map(read_bytes(path)).size;
    const Extent needed = picture_size(tileset_size(autotile), tile_pixels);
    if (size != needed) {
      refuse("has {} pixels, but this map's tileset needs {}; name another `tileset`, or change `autotile`",
             to_string(size), to_string(needed));
    }
  });
}

}  // namespace doline
