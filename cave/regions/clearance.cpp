// Widening a cave until a square body can travel between all the places at which it fits.
//
// A move of the body costs the walls that it enters plus those that it leaves, so a way costs twice the walls that it
// crosses, in either direction. All groups of places grow at once by Dijkstra's algorithm. The cheapest of their
// meetings that join them all are dug (Mehlhorn's approximation of a Steiner tree).
#include <algorithm>
#include <numeric>

#include "cave/regions/frame.hpp"
#include "cave/regions/places.hpp"

namespace doline {
namespace {

std::int64_t walls_in(const BitGrid& grid, Area area) {
  std::int64_t walls = 0;
  for (std::int64_t y = 0; y < area.size.height; ++y) {
    for (std::int64_t x = 0; x < area.size.width; ++x) walls += grid.wall(area.corner + Point{x, y}) ? 1 : 0;
  }
  return walls;
}

class Widener {
 public:
  /// `groups` are those of the places at which the body fits. No wall of `closed` is a place that may be dug.
  Widener(BitGrid& grid, Extent body, const Labels& groups, const BitGrid& closed)
      : grid_(grid),
        body_(body),
        frame_(closed.size(), 4, 2 * sizeof(Reached), named("clearance")),
        moves_(frame_.moves(false)),
        fronts_(static_cast<std::size_t>(2 * body.width + 1)),
        groups_(groups.sizes().size()) {
    // It grows in pieces, since the system may take seconds to hand over the pages of a large cave.
    reached_.reserve(frame_.count());
    while (reached_.size() < frame_.count()) {
      stop_if_interrupted();
      reached_.resize(std::min<std::size_t>(reached_.size() + work_between_checks, frame_.count()));
    }
    for (Point place; place.y < closed.height(); ++place.y) {
      stop_if_interrupted();
      for (place.x = 0; place.x < closed.width(); ++place.x)
        reached_[frame_.index(place)].is_open = !closed.wall(place);
    }
    groups.for_each_run([&](Area run, std::uint32_t group) {
      for (std::uint32_t at = frame_.index(run.corner), end = at + static_cast<std::uint32_t>(run.size.width); at < end;
           ++at) {
        reached_[at] = {0, group, 0, true};
        fronts_[0].push_back(at);
      }
    });
  }

  /// Returns whether it dug at all.
  bool join_groups() {
    grow();
    std::ranges::sort(meetings_, [this](const auto& one, const auto& other) {
      count_work();
      return one < other;
    });
    std::vector<std::uint32_t> joined(groups_);
    std::iota(joined.begin(), joined.end(), 0U);
    const auto root_of = [&](std::uint32_t at) { return unite(joined.data(), reached_[at].group, reached_[at].group); };
    for (const auto& [cost, one, other] : meetings_) {
      count_work();
      if (root_of(one) == root_of(other)) continue;
      unite(joined.data(), reached_[one].group, reached_[other].group);
      dig_back_from(one);
      dig_back_from(other);
    }
    return !meetings_.empty();
  }

 private:
  struct Reached {
    std::uint32_t cost = UINT32_MAX;
    std::uint32_t group = 0;
    std::uint8_t came_by = 0;
    bool is_open = false;
    bool is_final = false;
  };

  static constexpr std::size_t work_between_checks = 1 << 16;

  void count_work() {
    if (++work_ % work_between_checks == 0) stop_if_interrupted();
  }

  /// It is at least 1, so that of two ways through the same walls the shorter is taken.
  [[nodiscard]] std::uint32_t cost_of_move(std::uint32_t from, std::uint32_t to) const {
    const Point first = frame_.cell(std::min(from, to));
    const bool across = std::max(from, to) - std::min(from, to) == 1;
    const Extent side = across ? Extent{1, body_.height} : Extent{body_.width, 1};
    const Point last = first + (across ? Point{body_.width, 0} : Point{0, body_.height});
    return static_cast<std::uint32_t>(
        std::max<std::int64_t>(walls_in(grid_, {first, side}) + walls_in(grid_, {last, side}), 1));
  }

  /// A move costs little, so the places that wait are kept in a ring of lists, one for each cost.
  void grow() {
    const auto has_any = [](const std::vector<std::uint32_t>& front) { return !front.empty(); };
    for (std::uint32_t cost = 0; std::ranges::any_of(fronts_, has_any); ++cost) {
      for (const std::uint32_t at : std::exchange(fronts_[cost % fronts_.size()], {})) {
        count_work();
        if (!std::exchange(reached_[at].is_final, true)) grow_from(at);
      }
    }
  }

  void grow_from(std::uint32_t at) {
    const Reached own = reached_[at];
    for (std::size_t way = 0; way < moves_.size(); ++way) {
      const std::uint32_t near = at + moves_[way];
      Reached& other = reached_[near];
      if (!other.is_open || (other.cost <= own.cost && other.group == own.group)) continue;
      const std::uint32_t cost = own.cost + cost_of_move(at, near);
      if (other.is_final) {
        meetings_.push_back({cost + other.cost, at, near});
      } else if (cost < other.cost) {
        other = {cost, own.group, static_cast<std::uint8_t>(way), true};
        fronts_[cost % fronts_.size()].push_back(near);
      }
    }
  }

  void dig_back_from(std::uint32_t at) {
    for (; reached_[at].cost > 0; at -= moves_[reached_[at].came_by]) grid_.paint({frame_.cell(at), body_}, false);
  }

  BitGrid& grid_;
  Extent body_;
  Frame frame_;
  std::vector<std::uint32_t> moves_;
  std::vector<Reached> reached_;
  std::vector<std::vector<std::uint32_t>> fronts_;
  std::size_t groups_;
  std::size_t work_ = 0;
  std::vector<std::array<std::uint32_t, 3>> meetings_;  ///< The cost of the whole way, and its two middle places.
};

/// For a cave that has floor, but no room for the body. Returns whether there was a place to dig.
bool dig_first_place(BitGrid& grid, Extent body, const BitGrid& closed) {
  std::optional<Point> best;
  std::int64_t fewest = body.cells();
  for (Point place; place.y < closed.height(); ++place.y) {
    stop_if_interrupted();
    for (place.x = 0; place.x < closed.width(); ++place.x) {
      const std::int64_t walls = closed.wall(place) ? fewest : walls_in(grid, {place, body});
      if (walls < std::exchange(fewest, std::min(walls, fewest))) best = place;
    }
  }
  if (best) grid.paint({*best, body}, false);
  return best.has_value();
}

}  // namespace

BitGrid places_for_body(const BitGrid& grid, int side) {
  if (grid.size().is_3d() || side < 1 || side > std::min(grid.width(), grid.height()))
    refuse("`clearance`: a body of {0}x{0} cells does not fit in a cave of {1}", side, to_string(grid.size()));
  return places_in(grid, {side, side});
}

bool widen_for_body(BitGrid& grid, int side, const Terrain& terrain) {
  terrain.require_fit(grid.size());
  if (terrain.connectivity == 6) refuse("a `clearance` above 1 is only for flat grids of squares; leave it out");
  const auto groups_now = [&] { return label(places_for_body(grid, side), false, {.isa = terrain.isa}); };
  Labels groups = groups_now();
  bool dug = false;
  const BitGrid pinned = terrain.pins.wall.empty() ? BitGrid(grid.size()) : terrain.pins.wall;
  // The outermost wall is cut only if that is needed. Digging can make room at new places, which are joined in turn.
  for (const BitGrid& kept : {with_rim(pinned, grid), pinned}) {
    const BitGrid closed = places_for_body(kept, side);
    while (groups.sizes().size() != 1 &&
           (groups.sizes().empty() ? dig_first_place(grid, {side, side}, closed)
                                   : Widener(grid, {side, side}, groups, closed).join_groups())) {
      groups = groups_now();
      dug = true;
    }
  }
  groups.for_each_run([&](Area run, std::uint32_t group) {
    if (group > 0)
      refuse("`clearance`: pinned wall keeps a body of {0}x{0} cells from the place at {1}; leave a wider gap", side,
             to_string(run.corner));
  });
  return dug;
}

}  // namespace doline
