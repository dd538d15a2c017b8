// Spawn points: the two ends of a long way through a cave.
#include <algorithm>

#include "cave/regions/frame.hpp"
#include "cave/regions/labels.hpp"
#include "cave/shape.hpp"

namespace doline {
namespace {

struct Search {
  std::uint32_t furthest;
  std::int64_t distance;
};

/// `open` is a copy, which the search uses up.
Search furthest_from(std::uint32_t start, const Frame& frame, std::vector<bool> open, const Context& context) {
  const std::vector<std::uint32_t> moves = frame.moves(true);
  std::vector<std::uint32_t> front{start};
  open[front[0]] = false;
  for (std::int64_t distance = 0;; ++distance) {
    context.stop_if_cancelled();
    std::vector<std::uint32_t> next;
    for (const std::uint32_t at : front) {
      for (const std::uint32_t move : moves) {
        if (!open[at + move]) continue;
        open[at + move] = false;
        next.push_back(at + move);
      }
    }
    if (next.empty()) return {front[0], distance};
    front = std::move(next);
  }
}

}  // namespace

std::optional<Spawn> find_spawn(const BitGrid& grid, const Terrain& terrain, const Context& context) {
  terrain.require_fit(grid.size());
  const Labels regions = label(grid, false, unwrapped(terrain));
  if (regions.sizes().empty()) return std::nullopt;
  const Frame frame(grid.size(), terrain.connectivity, 0.3, named("spawn"));
  const std::uint32_t largest = regions.largest();
  std::vector<bool> open(frame.count());
  Point any;
  regions.for_each_run([&](Area run, std::uint32_t region) {
    if (region != largest) return;
    any = run.corner;
    std::fill_n(open.begin() + static_cast<std::ptrdiff_t>(frame.index(any)), run.size.width, true);
  });
  // The cell furthest from any cell is at one end of a long way.
  const std::uint32_t start = furthest_from(frame.index(any), frame, open, context).furthest;
  const auto [exit, distance] = furthest_from(start, frame, open, context);
  return Spawn{frame.cell(start), frame.cell(exit), distance};
}

}  // namespace doline
