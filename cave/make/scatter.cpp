#include "cave/make/scatter.hpp"

#include <algorithm>

#include "cave/regions/frame.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

/// The cells of the largest region, numbered in reading order.
class ReachableFloor {
 public:
  ReachableFloor(const BitGrid& grid, const Terrain& terrain) : height_(grid.size().height) {
    const Labels regions = label(grid, false, unwrapped(terrain));
    regions.for_each_run([&, largest = regions.largest()](Area run, std::uint32_t region) {
      if (region == largest) runs_.push_back({std::exchange(cells_, cells_ + run.size.width), run.corner});
    });
  }

  [[nodiscard]] std::int64_t cells() const { return cells_; }

  [[nodiscard]] Point operator[](std::int64_t number) const {
    const auto& [first, corner] = std::ranges::upper_bound(runs_, number, {}, &NumberedRun::first)[-1];
    return {corner.x + number - first, corner.y % height_, corner.y / height_};
  }

 private:
  struct NumberedRun {
    std::int64_t first;
    Point corner;
  };

  std::int64_t height_;
  std::int64_t cells_ = 0;
  std::vector<NumberedRun> runs_;
};

/// The squared distance to the nearest of those cells. It stops as soon as that cannot be above `to_beat`.
std::int64_t room_around(Point cell, const std::vector<Point>& taken, std::int64_t to_beat) {
  std::int64_t least = INT64_MAX;
  for (auto other = taken.begin(); other != taken.end() && least > to_beat; ++other) {
    const Point way = *other - cell;
    least = std::min(least, way.x * way.x + way.y * way.y + way.z * way.z);
  }
  return least;
}

Point best_candidate(const ReachableFloor& floor, const std::vector<Point>& taken, Stream& random) {
  constexpr int candidates = 32;
  Point best;
  std::int64_t most_room = 0;
  std::int64_t number = 0;
  // On a crowded floor all candidates may be taken. The cells after the last are then tried in turn.
  for (int tried = 0; tried < candidates || most_room == 0; ++tried) {
    number = tried < candidates ? random.below(floor.cells()) : (number + 1) % floor.cells();
    const Point cell = floor[number];
    if (const std::int64_t room = room_around(cell, taken, most_room); room > most_room) {
      best = cell;
      most_room = room;
    }
  }
  return best;
}

}  // namespace

ScatterOrder parse_scatter_order(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const std::string name(trim(text.substr(0, colon)));
  if (colon == std::string_view::npos || name.empty() || name != printable(name))
    refuse("{} is not a name and a count; write it as gold:12", in_quotes(text));
  const bool has_comma_after_colon = name.find(',', name.find(':')) != std::string::npos;
  if (has_comma_after_colon) refuse("{} lists several kinds of object; repeat the setting for each", in_quotes(text));
  return {name, parse_integer(text.substr(colon + 1), 0, most_scattered)};
}

std::string to_string(const ScatterOrder& order) { return fmt::format("{}:{}", order.name, order.count); }

std::vector<Placement> scatter(std::span<const ScatterOrder> orders, const BitGrid& grid, const Terrain& terrain,
                               const std::optional<Spawn>& spawn, Stream random) {
  const ReachableFloor floor(grid, terrain);
  std::vector<Point> taken;
  if (spawn) taken = {spawn->start, spawn->exit};
  std::int64_t wanted = 0;
  for (const ScatterOrder& order : orders) wanted += order.count;
  const std::int64_t free = std::max<std::int64_t>(floor.cells() - std::ssize(taken), 0);
  if (wanted > most_scattered) refuse("`scatter` places at most {} objects in total, not {}", most_scattered, wanted);
  if (wanted > free) {
    refuse("`scatter` has {} to place, but only {} of free floor can be reached; ask for fewer, or lower the `fill`",
           counted(wanted, "object"), counted(free, "cell"));
  }

  std::vector<Placement> placed;
  for (const auto& [name, count] : orders) {
    for (std::int64_t i = 0; i < count; ++i) {
      stop_if_interrupted();
      taken.push_back(best_candidate(floor, taken, random));
      placed.push_back({name, {taken.back(), {1, 1, grid.size().is_3d() ? 1 : 0}}});
    }
  }
  return placed;
}

}  // namespace doline
