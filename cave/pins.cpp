#include "cave/pins.hpp"

#include <utility>

#include "kernels/base/refuse.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

void Pins::apply(BitGrid& grid) const {
  for (std::int64_t y = 0; y < grid.height() && !empty(); ++y) {
    for (std::int64_t i = 0; i < grid.row_words(); ++i) {
      grid.row(y)[i] = (grid.row(y)[i] | (wall.empty() ? 0 : wall.row(y)[i])) & ~(floor.empty() ? 0 : floor.row(y)[i]);
    }
  }
}

void Pins::add(Extent size, Area area, bool as_wall) {
  BitGrid& own = as_wall ? wall : floor;
  const BitGrid& other = as_wall ? floor : wall;
  if (!other.empty() && other.cropped(area) != BitGrid(area.size))
    refuse("some of its cells are pinned as {}", as_wall ? "floor" : "wall");
  if (own.empty()) own = BitGrid(size);
  own.paint(area, true);
}

}  // namespace doline
