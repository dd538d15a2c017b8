#include "cave/pins.hpp"

#include "kernels/base/refuse.hpp"

namespace doline {

void Pins::require_size(Extent size) const {
  for (const BitGrid* pinned : {&wall, &floor}) {
    if (pinned->empty() || pinned->size() == size) continue;
    refuse("the pins are {}, but the cave is {}; give them the cave's size", to_string(pinned->size()),
           to_string(size));
  }
}

void Pins::apply(BitGrid& grid) const {
  require_size(grid.size());
  for (std::int64_t y = 0; y < grid.height() && !empty(); ++y) {
    for (std::int64_t i = 0; i < grid.row_words(); ++i) {
      grid.row(y)[i] = (grid.row(y)[i] | (wall.empty() ? 0 : wall.row(y)[i])) & ~(floor.empty() ? 0 : floor.row(y)[i]);
    }
  }
}

void Pins::add(Extent size, Area area, bool as_wall) {
  require_size(size);
  if (!lies_in(size, area))
    refuse("{} cells at {} do not fit inside a cave of {}", to_string(area.size), to_string(area.corner),
           to_string(size));
  BitGrid& own = as_wall ? wall : floor;
  const BitGrid& other = as_wall ? floor : wall;
  if (!other.empty() && other.cropped(area) != BitGrid(area.size))
    refuse("it overlaps cells that are already pinned as {}", as_wall ? "floor" : "wall");
  if (own.empty()) own = BitGrid(size);
  own.paint(area, true);
}

}  // namespace doline
