#include "cave/make/stamps.hpp"

#include <algorithm>

#include "cave/regions/places.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"
#include "kernels/grid/digest.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

void pin_room(const Pins& room, Area area, const Recipe& recipe, Pins& pins) {
  if (!lies_in(recipe.size, area)) {
    refuse("its {} cells at {} do not fit inside a cave of {}", to_string(area.size), to_string(area.corner),
           to_string(recipe.size));
  }
  if (recipe.lattice().is_hex() && area.corner.y % 2 != 0)
    refuse("on hexagons odd rows are shifted, so Y must be even");
  for (std::int64_t row = 0; row < area.size.rows(); ++row) {
    for (Point cell{0, row % area.size.height, row / area.size.height}; cell.x < area.size.width; ++cell.x) {
      if (room.wall.wall(cell) || room.floor.wall(cell))
        pins.add(recipe.size, {area.corner + cell, {1, 1}}, room.wall.wall(cell));
    }
  }
}

/// Any floor cell, each as likely as another.
std::optional<Point> random_floor(const BitGrid& grid, Stream& random) {
  const std::int64_t floor = grid.size().cells() - tally(grid, best_isa()).walls;
  if (floor == 0) return std::nullopt;
  std::int64_t skipped = random.below(floor);
  for (std::int64_t row = 0;; ++row) {
    for (std::int64_t x = 0; x < grid.width(); ++x) {
      if (!grid.wall({x, row}) && skipped-- == 0) return Point{x, row % grid.size().height, row / grid.size().height};
    }
  }
}

/// `taken` has a wall for each cell that the room and its margin must avoid.
Point free_corner(const BitGrid& taken, Extent room, std::int64_t margin, bool hex, Stream random) {
  const Extent with_margin = room.grown(margin);
  std::optional<Point> corner;
  if (lies_in(taken.size(), {{}, with_margin})) {
    BitGrid places = places_in(taken, with_margin);
    for (std::int64_t y = 1 - margin % 2; hex && y < places.height(); y += 2)
      places.paint({{0, y}, {places.width(), 1}}, true);
    corner = random_floor(places, random);
  }
  if (!corner)
    refuse("there is no free place for its {} cells and a margin of {}; use a larger `size`, or give a place as @X,Y",
           to_string(room), margin);
  return *corner + diagonal_in(room, margin);
}

/// The cells that are pinned either way, or that the border will pin.
BitGrid taken_cells(const Pins& pins, Extent size, std::int64_t border) {
  BitGrid taken(size);
  for (const BitGrid* pinned : {&pins.wall, &pins.floor}) {
    if (!pinned->empty()) Pins{*pinned}.apply(taken);
  }
  Terrain unused;
  add_border(taken, border, unused);
  return taken;
}

}  // namespace

StampOrder parse_stamp_order(std::string_view text) {
  if (text.empty()) refuse("the value is empty");
  const std::size_t colon = text.rfind(':');
  if (colon != std::string_view::npos && text.find(',', colon) != std::string_view::npos &&
      text.find_first_not_of("0123456789,", colon + 1) == std::string_view::npos)
    refuse("write the place after @, as {}@{}", printable(text.substr(0, colon)), text.substr(colon + 1));
  // A name such as room@2x.png has no place.
  const std::size_t at = text.rfind('@');
  if (at == std::string_view::npos || text.find_first_not_of("0123456789,+- ", at + 1) != std::string_view::npos)
    return {std::string(text)};
  return {std::string(text.substr(0, at)), parse_point(text.substr(at + 1), max_side, 3)};
}

std::string to_string(const StampOrder& order) {
  return order.name + (order.corner ? "@" + to_string(*order.corner) : "");
}

std::vector<Placement> place_stamps(std::span<const StampOrder> orders, std::span<const Pins> rooms,
                                    const Recipe& recipe, const Shaping& shaping, Pins& pins) {
  if (orders.empty()) return {};
  std::vector<Placement> placed(orders.size());
  BitGrid taken = taken_cells(pins, recipe.size, shaping.border);
  for (const bool has_corner : {true, false}) {
    for (std::size_t i = 0; i < orders.size(); ++i) {
      if (orders[i].corner.has_value() != has_corner) continue;
      blame(phrase("`stamp` {}", printable(orders[i].name)), [&] {
        const Extent size = rooms[i].wall.size();
        if (size.is_3d() != recipe.size.is_3d())
          refuse("it is {}, but the cave is {}", to_string(size), to_string(recipe.size));
        const Point corner = has_corner ? *orders[i].corner
                                        : free_corner(taken, size, std::max(shaping.passage_width, shaping.clearance),
                                                      recipe.lattice().is_hex(),
                                                      {recipe.seed, Purpose::stamp, {static_cast<std::int64_t>(i)}});
        placed[i] = {orders[i].name, {corner, size}};
        pin_room(rooms[i], placed[i].area, recipe, pins);
        taken.paint(placed[i].area, true);
      });
    }
  }
  return placed;
}

}  // namespace doline
