// Passages that a square of a given width can travel.
//
// The search that joins a cave's regions also joins the square's places, as places.hpp has them, and
// digging the square at each place on those ways leaves no neck.
#include <algorithm>
#include <cstdlib>

#include "cave/regions/frame.hpp"
#include "cave/regions/places.hpp"
#include "cave/regions/shortest_ways.hpp"

namespace doline {
namespace {

class PassageDigger {
 public:
  PassageDigger(BitGrid& grid, std::int64_t width, const Terrain& terrain, const Context& context)
      : grid_(grid),
        square_{std::min(width, grid.width()), std::min(width, grid.height())},
        terrain_(terrain),
        context_(context) {}

  /// Digs only whole squares, and none of the wall of `kept`. Returns whether that has joined all floor and all places.
  bool dig_squares(const BitGrid& kept) {
    const BitGrid closed = places_in(kept, square_);
    along_ways_between_regions([&](Point cell) {
      if (const std::optional<Point> place = place_at(cell, closed)) grid_.paint({*place, square_}, false);
    });
    return join_places(closed) && regions().sizes().size() == 1;
  }

  /// For gaps in pinned wall that the square cannot pass, and for passages of one cell.
  void dig_narrow_ways() {
    along_ways_between_regions([&](Point cell) { dig_around(cell); });
  }

 private:
  [[nodiscard]] Labels regions() const { return label(grid_, false, unwrapped(terrain_)); }

  void along_ways_between_regions(const std::function<void(Point)>& dig) {
    if (const auto sealed =
            find_shortest_ways(grid_.size(), terrain_.connectivity, regions(), terrain_.pins.wall, dig, context_)) {
      refuse(
          "the floor cannot be connected: pinned wall seals off the part at {}; leave a gap in the mask or the stamp",
          to_string(*sealed));
    }
  }

  [[nodiscard]] Point centred_on(Point cell) const { return cell - Point{square_.width / 2, square_.height / 2}; }

  /// The place that is not closed and best centres the square on the cell; or else one at which it adjoins the cell.
  [[nodiscard]] std::optional<Point> place_at(Point cell, const BitGrid& closed) const {
    const auto is_open = [&](Point place) {
      return place.x >= 0 && place.y >= 0 && place.x < closed.width() && place.y < closed.height() &&
             !closed.wall(place);
    };
    const Point centred = centred_on(cell);
    if (is_open(centred)) return centred;
    std::optional<Point> best;
    std::pair<int, std::int64_t> least_cost;
    for (std::int64_t down = -1; down <= square_.height; ++down) {
      for (std::int64_t across = -1; across <= square_.width; ++across) {
        const Point place = cell - Point{across, down};
        const int gap = static_cast<int>(across < 0 || across == square_.width) +
                        static_cast<int>(down < 0 || down == square_.height);
        const std::pair cost{gap, std::abs(place.x - centred.x) + std::abs(place.y - centred.y)};
        if (gap > 1 || !is_open(place) || (best && cost >= least_cost)) continue;
        best = place;
        least_cost = cost;
      }
    }
    return best;
  }

  /// Returns whether the square can then move between any two places at which it fits.
  bool join_places(const BitGrid& closed) {
    // Digging can make room for the square at new places beside the ways, so those are joined in turn.
    for (bool dug = true; dug;) {
      dug = false;
      const auto dig = [&](Point place) {
        grid_.paint({place, square_}, false);
        dug = true;
      };
      const Labels roomy_parts = label(places_in(grid_, square_), false, {.isa = terrain_.isa});
      if (roomy_parts.sizes().size() < 2) return true;
      find_shortest_ways(closed.size(), 4, roomy_parts, closed, dig, context_);
    }
    return false;
  }

  /// What can be reached from the cell of a square around it, lest a pocket open behind pinned wall.
  void dig_around(Point centre) {
    if (square_.cells() == 1) return grid_.set(centre, false);
    const auto fitted = [](std::int64_t start, std::int64_t cell, std::int64_t length, std::int64_t side) {
      const std::int64_t off_the_rim = std::min(std::max<std::int64_t>(start, 1), side - length - 1);
      return std::clamp(off_the_rim, std::max<std::int64_t>(cell - length + 1, 0), std::min(cell, side - length));
    };
    const Point centred = centred_on(centre);
    const Point corner{fitted(centred.x, centre.x, square_.width, grid_.width()),
                       fitted(centred.y, centre.y, square_.height, grid_.height())};
    BitGrid closed = terrain_.pins.wall.empty() ? BitGrid(square_) : terrain_.pins.wall.cropped({corner, square_});
    for (std::vector<Point> open{centre - corner}; !open.empty();) {
      const Point cell = open.back();
      open.pop_back();
      if (cell.x < 0 || cell.y < 0 || cell.x >= square_.width || cell.y >= square_.height || closed.wall(cell))
        continue;
      closed.set(cell, true);
      grid_.set(corner + cell, false);
      open.insert(open.end(), {cell + Point{1, 0}, cell - Point{1, 0}, cell + Point{0, 1}, cell - Point{0, 1}});
    }
  }

  BitGrid& grid_;
  Extent square_;
  const Terrain& terrain_;
  const Context& context_;
};

}  // namespace

void connect_regions(BitGrid& grid, int passage_width, const Terrain& terrain, const Context& context) {
  terrain.require_fit(grid.size());
  if (passage_width > 1 && (grid.size().is_3d() || terrain.connectivity == 6))
    refuse("`passage_width` above 1 is only for flat grids of squares; leave it out");
  PassageDigger digger(grid, std::max(passage_width, 1), terrain, context);
  if (passage_width > 1) {
    if (label(grid, false, unwrapped(terrain)).sizes().size() < 2) return;
    const BitGrid pinned = terrain.pins.wall.empty() ? BitGrid(grid.size()) : terrain.pins.wall;
    if (digger.dig_squares(with_rim(pinned, grid)) || digger.dig_squares(pinned)) return;
  }
  digger.dig_narrow_ways();
}

}  // namespace doline
