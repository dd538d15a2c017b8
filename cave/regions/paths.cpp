// Spawn points: the two ends of a long way through a cave.
#include <algorithm>
#include <array>
#include <span>

#include "cave/regions/frame.hpp"
#include "cave/regions/labels.hpp"
#include "cave/shape.hpp"

namespace doline {
namespace {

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
