#include "cave/regions/shortest_ways.hpp"

#include <algorithm>
#include <numeric>

#include "cave/regions/frame.hpp"

namespace doline {
namespace {

/// All regions grow into the wall at the same pace. Where two meet that are not yet joined, the ways that they came by
/// join them. That is Kruskal's algorithm with the passages arriving shortest first, in one visit to each cell.
class WayFinder {
 public:
  WayFinder(Extent size, int connectivity, const Labels& regions, const BitGrid& closed,
            const std::function<void(Point)>& visit)
      : visit_(visit),
        frame_(size, connectivity, 9, named("connect")),
        moves_(frame_.moves(false)),
        joined_(regions.sizes().size()),
        apart_(joined_.size()) {
    std::iota(joined_.begin(), joined_.end(), 0);
    // A piece at a time, since the first touch of gigabytes takes seconds.
    owners_.reserve(frame_.count());
    came_by_.reserve(frame_.count());
    while (owners_.size() < frame_.count()) {
      stop_if_interrupted();
      owners_.resize(std::min(owners_.size() + (1 << 22), frame_.count()), blocked);
      came_by_.resize(owners_.size(), from_floor);
    }
    for (std::int64_t y = 0; y < size.rows(); ++y) {
      std::uint32_t* row = &owners_[frame_.index({0, y})];
      for (std::int64_t x = 0; x < size.width; ++x)
        row[x] = !closed.empty() && closed.wall({x, y}) ? blocked : unreached;
      regions.for_each_run(
          y, [&](Area run, std::uint32_t region) { std::fill_n(row + run.corner.x, run.size.width, region); });
    }
    regions.for_each_run([&](Area run, std::uint32_t) {
      const std::uint32_t first = frame_.index(run.corner);
      for (std::uint32_t i = 0; i < run.size.width; ++i) grow(first + i);
    });
  }

  std::optional<Point> run(const Context& context) {
    for (std::vector<std::uint32_t> front; apart_ > 1 && !next_.empty();) {
      context.stop_if_cancelled();
      front.swap(next_);
      next_.clear();
      for (const std::uint32_t at : front) {
        if (at % 4096 == 0) stop_if_interrupted();
        grow(at);
      }
    }
    if (apart_ == 1) return std::nullopt;
    const auto sealed =
        std::ranges::find_if(owners_, [&](std::uint32_t owner) { return owner < unreached && root(owner) != 0; });
    return frame_.cell(static_cast<std::uint32_t>(sealed - owners_.begin()));
  }

 private:
  static constexpr std::uint32_t blocked = UINT32_MAX;
  static constexpr std::uint32_t unreached = UINT32_MAX - 1;
  static constexpr std::uint8_t from_floor = UINT8_MAX;

  std::uint32_t root(std::uint32_t region) {
    while (joined_[region] != region) {
      joined_[region] = joined_[joined_[region]];
      region = joined_[region];
    }
    return region;
  }

  void grow(std::uint32_t at) {
    const std::uint32_t own = owners_[at];
    for (std::size_t way = 0; way < moves_.size(); ++way) {
      const std::uint32_t near = at + moves_[way];
      const std::uint32_t other = owners_[near];
      if (other == unreached) {
        owners_[near] = own;
        came_by_[near] = static_cast<std::uint8_t>(way);
        next_.push_back(near);
      } else if (other != own && other != blocked && root(other) != root(own)) {
        unite(joined_.data(), own, other);
        --apart_;
        trace_back(at);
        trace_back(near);
      }
    }
  }

  void trace_back(std::uint32_t at) {
    for (visit_(frame_.cell(at)); came_by_[at] != from_floor; visit_(frame_.cell(at))) at -= moves_[came_by_[at]];
  }

  const std::function<void(Point)>& visit_;
  Frame frame_;
  std::vector<std::uint32_t> moves_;
  std::vector<std::uint32_t> owners_;
  std::vector<std::uint8_t> came_by_;
  std::vector<std::uint32_t> joined_;
  std::size_t apart_;
  std::vector<std::uint32_t> next_;
};

}  // namespace

std::optional<Point> find_shortest_ways(Extent size, int connectivity, const Labels& regions, const BitGrid& closed,
                                        const std::function<void(Point)>& visit, const Context& context) {
  if (regions.sizes().size() < 2) return std::nullopt;
  return WayFinder(size, connectivity, regions, closed, visit).run(context);
}

}  // namespace doline
