#include "cave/step/bands.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "cave/step/tiles.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/grid/noise.hpp"

namespace doline {
namespace {

/// Makes blocks of 16 tiles side by side. A block's noise, with its halo, is drawn into the L2 cache and stepped from
/// there.
class BlockMaker {
 public:
  BlockMaker(const Recipe& recipe, Isa isa)
      : recipe_(recipe), isa_(isa), pass_(stages_between(recipe, 0, recipe.total_steps()), isa) {}

  /// Bands after the first start this far above a multiple of their height. Their halo then starts where a block of
  /// noise does, and no generator has rows to skip.
  [[nodiscard]] std::int64_t lead() const {
    return recipe_.size.height <= tile_height ? 0 : (recipe_.window.value_or(Point()).y - pass_.reach()) & 63;
  }

  /// Writes `rows` rows of the cave, from `top` on, at the top of the target.
  Tally make(BitGrid& target, std::int64_t top, std::int64_t rows, bool tallied) {
    const std::int64_t above = top == 0 ? lead() : 0;
    const Tiling blocks{{recipe_.size.width, above + rows}, {16 * pass_.tile_width(), tile_height}};
    Tally sum;
    std::mutex mutex;
    parallel_each(blocks.count(), [&](std::int64_t index) {
      Area area = blocks[index];
      (area.corner.y == 0 ? area.size.height : area.corner.y) -= above;
      make_block({area.corner + Point{0, top}, area.size}, target, area.corner);
      if (!tallied) return;
      const Tally part = tally({target, top, rows}, area, isa_);
      const std::scoped_lock lock(mutex);
      sum += part;
    });
    return sum;
  }

 private:
  void make_block(Area area, BitGrid& target, Point to) {
    const Noise noise{recipe_.seed, recipe_.fill};
    const Point origin = recipe_.window.value_or(Point());
    const std::int64_t reach = pass_.reach();
    if (reach == 0) return fill_area(target, {to, area.size}, origin + area.corner, noise, isa_);

    BitGrid& scratch = scratch_.local();
    if (scratch.empty()) {
      scratch = BitGrid({std::min(recipe_.size.width, 16 * pass_.tile_width()) + 128,
                         std::min(recipe_.size.height, tile_height) + 2 * reach + 7});
    }
    const Point corner = area.corner - Point{64, reach};
    const Extent size{area.size.width + 128, area.size.height + 2 * reach};
    if (recipe_.window) {
      fill_area(scratch, {{}, size}, origin + corner, noise, isa_);
    } else {
      for_each_wrapped_run(
          corner.y, size.height, recipe_.size.height, [&](std::int64_t dy, std::int64_t y, std::int64_t rows) {
            for_each_wrapped_run(corner.x, size.width, recipe_.size.width,
                                 [&](std::int64_t dx, std::int64_t x, std::int64_t columns) {
                                   const bool outside = corner + Point{dx, dy} != Point{x, y};
                                   if (outside && recipe_.edge != Edge::wrap) return;
                                   fill_area(scratch, {{dx, dy}, {columns, rows}}, {x, y}, noise, isa_);
                                 });
          });
    }
    // A window is like a torus in that it has no rim.
    pass_.run({scratch, corner, recipe_.size, recipe_.window ? Edge::wrap : recipe_.edge}, area, target, to);
  }

  const Recipe& recipe_;
  Isa isa_;
  Pass pass_;
  tbb::enumerable_thread_specific<BitGrid> scratch_;
};

/// Enough rows to keep every thread busy, within 32 MiB if a tile's height allows.
std::int64_t band_height(const Recipe& recipe) {
  const double wanted = std::clamp(0x1p20 * thread_count(), 0x1p23, 0x1p25);
  const double tile_row = BitGrid::bytes_for({recipe.size.width, tile_height});
  if (tile_row > 0x1p26) return 64;
  return tile_height * std::max<std::int64_t>(1, static_cast<std::int64_t>(wanted / tile_row));
}

}  // namespace

bool can_stream(const Recipe& recipe) { return !recipe.settles() && reach_of(recipe.stages) <= max_pass_reach; }

void require_room_to_stream(const Recipe& recipe) {
  const std::int64_t rows = std::min(2 * band_height(recipe), recipe.size.height);
  require_memory(BitGrid::bytes_for({recipe.size.width, rows}), "a cave of " + to_string(recipe.size),
                 "make it narrower, or in parts with --window");
}

Tally stream_cave(const Recipe& recipe, const Context& context, const std::function<void(const Band&)>& take) {
  check(recipe);
  require_room_to_stream(recipe);
  const auto [width, height] = recipe.size;
  const std::int64_t most = std::min(band_height(recipe), height);
  BlockMaker maker(recipe, context.isa);
  Tally sum;
  BitGrid ready({width, most});
  BitGrid next;
  std::int64_t rows = most == height ? height : most - maker.lead();
  sum += maker.make(ready, 0, rows, true);
  for (std::int64_t top = 0; top < height;) {
    context.poll({top, height, "row"});
    const std::int64_t next_rows = std::min(most, height - top - rows);
    if (next_rows == 0) {
      take({ready, top, rows});
    } else {
      if (next.empty()) next = BitGrid({width, most});
      side_by_side([&] { take({ready, top, rows}); }, [&] { sum += maker.make(next, top + rows, next_rows, true); });
    }
    top += std::exchange(rows, next_rows);
    ready.swap(next);
  }
  return sum;
}

void fill_and_step(const Recipe& recipe, BitGrid& grid, Isa isa) {
  BlockMaker(recipe, isa).make(grid, 0, recipe.size.height, false);
}

}  // namespace doline
