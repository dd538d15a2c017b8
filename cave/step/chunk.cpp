#include "cave/step/chunk.hpp"

#include <algorithm>
#include <cstdlib>

#include "kernels/base/refuse.hpp"

namespace doline {

Point chunk_corner(Point chunk, Extent size) {
  if (std::abs(chunk.x) > max_cells / size.width || std::abs(chunk.y) > max_cells / size.height) {
    refuse("`chunk={}` lies beyond 2^62 cells from the origin", to_string(chunk));
  }
  return {chunk.x * size.width, chunk.y * size.height};
}

std::array<Area, 4> chunk_doors(Point chunk, Extent size, int width, Seed seed) {
  // A side is named after the chunk to its right or below it. A door keeps off the corners if there is room.
  const auto door = [&](Point owner, bool upright, std::int64_t across) {
    const std::int64_t side = upright ? size.height : size.width;
    const std::int64_t length = std::min<std::int64_t>(width, side);
    const std::int64_t margin = (side - length) / 8;
    const std::int64_t along =
        margin + Stream(seed, Purpose::door, {owner.x, owner.y, upright ? 1 : 0}).below(side - length - 2 * margin + 1);
    return upright ? Area{{across, along}, {1, length}} : Area{{along, across}, {length, 1}};
  };
  return {door(chunk, true, 0), door(chunk + Point{1, 0}, true, size.width - 1), door(chunk, false, 0),
          door(chunk + Point{0, 1}, false, size.height - 1)};
}

}  // namespace doline
