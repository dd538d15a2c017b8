// The steps of shape.hpp that search breadth first: passages and spawn points.
#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "cave/regions/labels.hpp"
#include "cave/shape.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// Cells numbered within a frame one cell wide, so that a step needs no test for the edge.
class Frame {
 public:
  Frame(Extent size, double bytes_per_cell, std::string_view work)
      : pitch_(size.width + 2), count_(pitch_ * (size.height + 2)) {
    if (count_ > UINT32_MAX) refuse("{} is too large for {}", to_string(size), work);
    require_memory(bytes_per_cell * static_cast<double>(count_), work);
  }

  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(count_); }
  [[nodiscard]] std::uint32_t index(Point cell) const {
    return static_cast<std::uint32_t>((cell.y + 1) * pitch_ + cell.x + 1);
  }
  [[nodiscard]] Point cell(std::uint32_t index) const { return {index % pitch_ - 1, index / pitch_ - 1}; }

  /// What to add, wrapping, to reach each neighbour. The first four are not diagonal, and i ^ 1 is the way back.
  [[nodiscard]] std::array<std::uint32_t, 8> moves() const {
    const auto down = static_cast<std::uint32_t>(pitch_);
    return {1, -1U, down, -down, down + 1, -down - 1, down - 1, 1 - down};
  }

 private:
  std::int64_t pitch_;
  std::int64_t count_;
};

Terrain unwrapped(const Terrain& terrain) { return {.connectivity = terrain.connectivity, .isa = terrain.isa}; }

/// All regions grow into the wall at the same pace. Where two meet that are not yet joined, the ways that they came by
/// are dug out. That is Kruskal's algorithm with the passages arriving shortest first, in one visit to each cell.
class Digger {
 public:
  Digger(BitGrid& grid, int width, const Terrain& terrain, const Labels& regions)
      : grid_(grid),
        pinned_(terrain.pins.wall),
        width_(width),
        frame_(grid.size(), 9, named("connect")),
        moves_(frame_.moves()),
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
    for (std::int64_t y = 0; y < grid.height(); ++y) {
      std::uint32_t* row = &owners_[frame_.index({0, y})];
      for (std::int64_t x = 0; x < grid.width(); ++x) row[x] = is_pinned({x, y}) ? blocked : unreached;
      regions.for_each_run(
          y, [&](Area run, std::uint32_t region) { std::fill_n(row + run.corner.x, run.size.width, region); });
    }
    regions.for_each_run([&](Area run, std::uint32_t) {
      for (std::uint32_t i = 0; i < run.size.width; ++i) grow(frame_.index(run.corner) + i);
    });
  }

  void run(const Context& context) {
    for (std::vector<std::uint32_t> front; apart_ > 1 && !next_.empty();) {
      context.stop_if_cancelled();
      front.swap(next_);
      next_.clear();
      for (const std::uint32_t at : front) {
        if (at % 4096 == 0) stop_if_interrupted();
        grow(at);
      }
    }
    if (apart_ == 1) return;
    const auto sealed =
        std::ranges::find_if(owners_, [&](std::uint32_t owner) { return owner < unreached && root(owner) != 0; });
    refuse("the floor cannot be connected: pinned wall seals off the part at {}; leave a gap in the mask",
           to_string(frame_.cell(static_cast<std::uint32_t>(sealed - owners_.begin()))));
  }

 private:
  static constexpr std::uint32_t blocked = UINT32_MAX;
  static constexpr std::uint32_t unreached = UINT32_MAX - 1;
  static constexpr std::uint8_t from_floor = 4;

  [[nodiscard]] bool is_pinned(Point cell) const { return !pinned_.empty() && pinned_.wall(cell); }

  std::uint32_t root(std::uint32_t region) {
    while (joined_[region] != region) {
      joined_[region] = joined_[joined_[region]];
      region = joined_[region];
    }
    return region;
  }

  void grow(std::uint32_t at) {
    const std::uint32_t own = owners_[at];
    for (std::uint8_t way = 0; way < 4; ++way) {
      const std::uint32_t near = at + moves_[way];
      const std::uint32_t other = owners_[near];
      if (other == unreached) {
        owners_[near] = own;
        came_by_[near] = way;
        next_.push_back(near);
      } else if (other != own && other != blocked && root(other) != root(own)) {
        unite(joined_.data(), own, other);
        --apart_;
        dig_back(at);
        dig_back(near);
      }
    }
  }

  void dig_back(std::uint32_t at) {
    for (dig(frame_.cell(at)); came_by_[at] != from_floor; dig(frame_.cell(at))) at -= moves_[came_by_[at]];
  }

  /// A square around the cell, moved in from the edge. Only what can be reached from the cell is dug, lest a pocket
  /// open behind pinned wall.
  void dig(Point centre) {
    const Extent size{std::min(width_, grid_.width()), std::min(width_, grid_.height())};
    const Point corner{std::clamp(centre.x - size.width / 2, std::int64_t{0}, grid_.width() - size.width),
                       std::clamp(centre.y - size.height / 2, std::int64_t{0}, grid_.height() - size.height)};
    if (pinned_.empty() || width_ == 1) return grid_.paint({corner, size}, false);
    BitGrid closed = pinned_.cropped({corner, size});
    for (std::vector<Point> open{centre - corner}; !open.empty();) {
      const Point cell = open.back();
      open.pop_back();
      if (cell.x < 0 || cell.y < 0 || cell.x >= size.width || cell.y >= size.height || closed.wall(cell)) continue;
      closed.set(cell, true);
      grid_.set(corner + cell, false);
      open.insert(open.end(), {cell + Point{1, 0}, cell - Point{1, 0}, cell + Point{0, 1}, cell - Point{0, 1}});
    }
  }

  BitGrid& grid_;
  const BitGrid& pinned_;
  std::int64_t width_;
  Frame frame_;
  std::array<std::uint32_t, 8> moves_;
  std::vector<std::uint32_t> owners_;
  std::vector<std::uint8_t> came_by_;
  std::vector<std::uint32_t> joined_;
  std::size_t apart_;
  std::vector<std::uint32_t> next_;
};

/// `open` is a copy, which the search uses up.
Spawn furthest_from(Point start, const Frame& frame, std::vector<bool> open, int connectivity, const Context& context) {
  const std::array<std::uint32_t, 8> moves = frame.moves();
  std::vector<std::uint32_t> front{frame.index(start)};
  open[front[0]] = false;
  for (std::int64_t distance = 0;; ++distance) {
    context.stop_if_cancelled();
    std::vector<std::uint32_t> next;
    for (const std::uint32_t at : front) {
      for (const std::uint32_t move : std::span(moves).first(static_cast<std::size_t>(connectivity))) {
        if (!open[at + move]) continue;
        open[at + move] = false;
        next.push_back(at + move);
      }
    }
    if (next.empty()) return {start, frame.cell(front[0]), distance};
    front = std::move(next);
  }
}

}  // namespace

void connect_regions(BitGrid& grid, int passage_width, const Terrain& terrain, const Context& context) {
  terrain.require_fit(grid.size());
  const Labels regions = label(grid, false, unwrapped(terrain));
  if (regions.sizes().size() > 1) Digger(grid, std::max(passage_width, 1), terrain, regions).run(context);
}

std::optional<Spawn> find_spawn(const BitGrid& grid, const Terrain& terrain, const Context& context) {
  terrain.require_fit(grid.size());
  const Labels regions = label(grid, false, unwrapped(terrain));
  if (regions.sizes().empty()) return std::nullopt;
  const Frame frame(grid.size(), 0.3, named("spawn"));
  const std::uint32_t largest = regions.largest();
  std::vector<bool> open(frame.count());
  Point any;
  regions.for_each_run([&](Area run, std::uint32_t region) {
    if (region != largest) return;
    any = run.corner;
    std::fill_n(open.begin() + frame.index(any), run.size.width, true);
  });
  // The cell furthest from any cell is at one end of a long way.
  return furthest_from(furthest_from(any, frame, open, terrain.connectivity, context).exit, frame, open,
                       terrain.connectivity, context);
}

}  // namespace doline
