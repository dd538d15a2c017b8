#include "cave/step/bands.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "cave/step/slabs.hpp"
#include "cave/step/tiles.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/exec/scratch.hpp"
#include "kernels/grid/noise.hpp"

namespace doline {
namespace {

/// Repeats the first `width` cells of each row's second word, fewer than 64, over its first three words.
void repeat_columns(BitGrid& grid, std::int64_t top, std::int64_t rows, int width) {
  const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
  const std::array<int, 3> phases{(width - 64 % width) % width, 0, 64 % width};
  for (std::int64_t y = top; y < top + rows; ++y) {
    const std::uint64_t cells = grid.row(y)[1] & mask;
    for (std::uint64_t* word = grid.row(y); const int phase : phases) {
      std::uint64_t bits = (cells >> phase | cells << (width - phase)) & mask;
      for (int done = width; done < 64; done *= 2) bits |= bits << done;
      *word++ = bits;
    }
  }
}

/// Makes blocks of 16 tiles side by side. A block's noise, with its halo, is drawn into the L2 cache and stepped from
/// there.
class BlockMaker {
 public:
  BlockMaker(const Recipe& recipe, Isa isa)
      : recipe_(recipe),
        isa_(isa),
        pass_(stages_between(recipe, 0, recipe.total_steps()), isa),
        scratch_([this] { return BitGrid(scratch_size()); }) {}

  /// Bands after the first start this far above a multiple of their height. Their halo then starts where a block of
  /// noise does, and no generator has rows to skip.
  [[nodiscard]] std::int64_t lead() const {
    return recipe_.size.height <= tile_height ? 0 : (origin().y - pass_.reach()) & 63;
  }

  /// Writes `rows` rows of the cave, from `top` on, at the top of the target.
  Tally make_band(BitGrid& target, std::int64_t top, std::int64_t rows) {
    const Blocks blocks = blocks_of(top, rows);
    Tally sum;
    std::mutex mutex;
    parallel_each(blocks.tiling.count(), [&](std::int64_t index) {
      const Area area = blocks[index];
      make_block({area.corner + Point{0, top}, area.size}, target, area.corner);
      const Tally part = tally({target, top, rows}, area, isa_);
      const std::scoped_lock lock(mutex);
      sum += part;
    });
    return sum;
  }

  /// Polls the context before each wave of blocks, which is some hundredths of a second's work.
  void make_whole(BitGrid& target, const Context& context) {
    const Blocks blocks = blocks_of(0, recipe_.size.height);
    const std::int64_t count = blocks.tiling.count();
    const std::int64_t wave = 128 * std::int64_t{thread_count()};
    for (std::int64_t first = 0; first < count; first += wave) {
      context.poll({blocks[first].corner.y, recipe_.size.height, "row"});
      parallel_each(std::min(wave, count - first), [&](std::int64_t i) {
        const Area area = blocks[first + i];
        make_block(area, target, area.corner);
      });
    }
  }

 private:
  /// The blocks of a band. They are laid out from `lead` rows above it, so its first row of blocks is that much lower.
  struct Blocks {
    Tiling tiling;
    std::int64_t lead;

    Area operator[](std::int64_t index) const {
      const Area area = tiling[index];
      const std::int64_t top = std::max<std::int64_t>(area.corner.y - lead, 0);
      const std::int64_t bottom = area.corner.y + area.size.height - lead;
      return {{area.corner.x, top}, {area.size.width, bottom - top}};
    }
  };

  [[nodiscard]] Blocks blocks_of(std::int64_t top, std::int64_t rows) const {
    const std::int64_t above = top == 0 ? lead() : 0;
    return {{{recipe_.size.width, above + rows}, {16 * pass_.tile_width(), tile_height}}, above};
  }

  /// A block with a word of halo at each side, and rows to spare for the kernel's rounding up.
  [[nodiscard]] Extent scratch_size() const {
    return {std::min(recipe_.size.width, 16 * pass_.tile_width()) + 128,
            std::min(recipe_.size.height, tile_height) + 2 * pass_.reach() + 15};
  }

  void make_block(Area area, BitGrid& target, Point to) {
    const std::int64_t reach = pass_.reach();
    if (reach == 0) return fill_area(target, {to, area.size}, origin() + area.corner, noise(), isa_);
    const Area with_halo{area.corner - Point{64, reach}, {area.size.width + 128, area.size.height + 2 * reach}};
    scratch_.lend([&](BitGrid& scratch) {
      draw_noise(with_halo, scratch);
      // A window is like a torus in that it has no rim.
      const Edge edge = recipe_.window ? Edge::wrap : recipe_.edge;
      pass_.run({scratch, with_halo.corner, recipe_.size, edge}, area, target, to);
    });
  }

  /// The area may reach beyond the cave. What lies there is drawn only for a window or a torus.
  void draw_noise(Area area, BitGrid& scratch) const {
    if (recipe_.window) return fill_area(scratch, {{}, area.size}, origin() + area.corner, noise(), isa_);
    const auto draw_rows = [&](std::int64_t dy, std::int64_t y, std::int64_t rows) {
      const auto draw_columns = [&](std::int64_t dx, std::int64_t x, std::int64_t columns) {
        const bool inside = area.corner + Point{dx, dy} == Point{x, y};
        if (inside || recipe_.edge == Edge::wrap)
          fill_area(scratch, {{dx, dy}, {columns, rows}}, {x, y}, noise(), isa_);
      };
      const std::int64_t width = recipe_.size.width;
      if (width >= 64) return for_each_wrapped_run(area.corner.x, area.size.width, width, draw_columns);
      draw_columns(64, 0, width);
      if (recipe_.edge == Edge::wrap) repeat_columns(scratch, dy, rows, static_cast<int>(width));
    };
    for_each_wrapped_run(area.corner.y, area.size.height, recipe_.size.height, draw_rows);
  }

  [[nodiscard]] Noise noise() const { return {recipe_.seed, recipe_.fill}; }
  [[nodiscard]] Point origin() const { return recipe_.window.value_or(Point()); }

  const Recipe& recipe_;
  Isa isa_;
  Pass pass_;
  Scratch<BitGrid> scratch_;
};

/// Enough rows to keep every thread busy, within about 32 MiB if 64 rows allow.
std::int64_t band_height(const Recipe& recipe) {
  const double wanted = std::clamp(0x1p20 * thread_count(), 0x1p23, 0x1p25);
  std::int64_t rows = tile_height;
  while (rows > 64 && BitGrid::bytes_for({recipe.size.width, rows}) > 0x1.2p25) rows /= 2;
  return rows *
         std::max<std::int64_t>(1, static_cast<std::int64_t>(wanted / BitGrid::bytes_for({recipe.size.width, rows})));
}

}  // namespace

void require_room_to_stream(const Recipe& recipe) {
  if (!suits_tiles(recipe.lattice())) return require_room_for_slabs(recipe);
  const std::int64_t rows = std::min(2 * band_height(recipe), recipe.size.height);
  require_memory(BitGrid::bytes_for({recipe.size.width, rows}), "a cave of " + to_string(recipe.size),
                 marked("make the cave narrower, or make it in parts with `window`"));
}

Tally stream_bands(const Recipe& recipe, Isa isa, const Context& context,
                   const std::function<void(const Band&)>& take) {
  check(recipe);
  require_room_to_stream(recipe);
  const auto [width, height, depth] = recipe.size;
  const std::int64_t most = std::min(band_height(recipe), height);
  BlockMaker maker(recipe, isa);
  Tally sum;
  BitGrid ready({width, most});
  BitGrid next;
  std::int64_t rows = most == height ? height : most - maker.lead();
  sum += maker.make_band(ready, 0, rows);
  for (std::int64_t top = 0; top < height;) {
    context.poll({top, height, "row"});
    const std::int64_t next_rows = std::min(most, height - top - rows);
    if (next_rows == 0) {
      take({ready, top, rows});
    } else {
      if (next.empty()) next = BitGrid({width, most});
      side_by_side([&] { take({ready, top, rows}); }, [&] { sum += maker.make_band(next, top + rows, next_rows); });
    }
    top += std::exchange(rows, next_rows);
    ready.swap(next);
  }
  return sum;
}

void fill_and_step(const Recipe& recipe, BitGrid& grid, Isa isa, const Context& context) {
  BlockMaker(recipe, isa).make_whole(grid, context);
}

}  // namespace doline
