// Cutting an area of a cave into tiles for the step kernel.
#pragma once

#include <vector>

#include "cave/pins.hpp"
#include "cave/recipe.hpp"
#include "kernels/bit_grid.hpp"
#include "kernels/grid/grid_kernels.hpp"

namespace doline {

/// The rows of a tile's result. The taller, the less is halo; a step works through a few of its planes at a time, and
/// those fit the L1 cache.
inline constexpr std::int64_t tile_height = 512;

/// The furthest that a cell can reach in one pass over memory.
inline constexpr std::int64_t max_pass_reach = (max_tile_rows - tile_height) / 2;

/// How far away the cells lie that affect a cell over these stages.
[[nodiscard]] std::int64_t reach_of(const std::vector<Stage>& stages);

/// The margin for that reach. On hexagons it is even, so that rows keep their parity.
[[nodiscard]] inline std::int64_t margin_for(Lattice lattice, std::int64_t reach) {
  return lattice.is_hex() ? reach + reach % 2 : reach;
}

/// Whether tiles can step it. Other lattices go a step at a time.
[[nodiscard]] inline bool suits_tiles(Lattice lattice) { return !lattice.is_3d() && !lattice.is_wide(); }

[[nodiscard]] StageCode compile(const Stage& stage);

/// The cells that a pass starts from.
struct Source {
  const BitGrid& grid;
  /// Where the grid's top left lies in the cave; x is a multiple of 8. The grid is either the whole cave, or holds the
  /// area to step with its halo and 15 more rows.
  Point corner;
  Extent size;  ///< Of the cave.
  Edge edge;
  const Pins* pins = nullptr;  ///< Of the grid's size. They are applied after each step.
};

/// A tile's pins in the kernel's layout, kept from one run of a pass to the next.
struct TilePins {
  bool known = false;
  BitGrid planes{};  ///< Only as aligned bytes. It is empty if no cell is pinned.
};

/// Steps that are done together, tile by tile.
class Pass {
 public:
  /// The stages reach no further than `max_pass_reach`.
  Pass(const std::vector<Stage>& stages, Isa isa);

  [[nodiscard]] std::int64_t reach() const { return reach_; }

  /// Of a tile's result: a multiple of 8.
  [[nodiscard]] std::int64_t tile_width() const { return 8 * (tile_bytes - 2 * divide_up(reach_, 8)); }

  /// Steps an area of the cave on the calling thread, and writes it at `to` in the target. Both begin at a multiple of
  /// 8 columns, and end at one or at the target's right side. No other byte is written.
  void run(const Source& source, Area area, BitGrid& target, Point to) const;

  /// Steps up to `max_tile_rows` rows, a multiple of 8, of `tile_bytes` each, with no halo: rubbish comes in from all
  /// sides.
  void run_bare(const std::uint64_t* source, std::uint64_t* target, std::int64_t rows, const TilePins& pins) const;

  /// Adds cells that lie as for `run_bare` to pins for it. Walls come first.
  void add_bare_pins(const std::uint64_t* cells, std::int64_t rows, bool as_wall, TilePins& pins) const;

  /// `run` for an area of at most `tile_width` by `tile_height`.
  void run_tile(const Source& source, Area tile, BitGrid& target, Point to, TilePins& pins) const;

 private:
  [[nodiscard]] TileJob bare_job(const std::uint64_t* source, std::uint64_t* target, std::int64_t rows) const;

  const GridKernels* kernels_;
  std::vector<StageCode> codes_;
  std::int64_t reach_;
};

/// Equal pieces of a grid, numbered in reading order. Those at the right and the bottom may be smaller.
struct Tiling {
  Extent whole;
  Extent piece;

  [[nodiscard]] std::int64_t columns() const { return divide_up(whole.width, piece.width); }
  [[nodiscard]] std::int64_t count() const { return columns() * divide_up(whole.height, piece.height); }
  [[nodiscard]] Area operator[](std::int64_t index) const;
};

/// Calls `visit(offset, position, length)` for the runs into which `start..start + count` falls on a ring of `size`.
template <class Visit>
void for_each_wrapped_run(std::int64_t start, std::int64_t count, std::int64_t size, Visit visit) {
  for (std::int64_t offset = 0, position = wrapped(start, size); offset < count; position = 0) {
    const std::int64_t length = std::min(count - offset, size - position);
    visit(offset, position, length);
    offset += length;
  }
}

/// Calls `visit(index)` for the pieces of a ring of `size` that lie within `reach` of `start..start + count`.
template <class Visit>
void for_each_piece_near(std::int64_t start, std::int64_t count, std::int64_t reach, std::int64_t size,
                         std::int64_t piece, Visit visit) {
  for_each_wrapped_run(start - reach, std::min(count + 2 * reach, size), size,
                       [&](std::int64_t, std::int64_t position, std::int64_t length) {
                         for (auto i = position / piece; i <= (position + length - 1) / piece; ++i) visit(i);
                       });
}

}  // namespace doline
