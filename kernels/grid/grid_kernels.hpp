// What the grid kernels take. Plain data only: kernels must call no inline function that the rest of the program
// shares.
#pragma once

#include <cstdint>

#include "kernels/exec/dispatch.hpp"
#include "kernels/random/mix.hpp"

namespace doline {

/// Words that a kernel handles side by side, whatever its vector width.
inline constexpr int lanes = 8;

/// A tile is this wide and at most this high, halo included.
inline constexpr int tile_bytes = 64;
inline constexpr int max_tile_rows = 640;

/// A rule and a number of steps, with the logic that computes it fastest.
struct StageCode {
  enum class Circuit { conway, cave_3_4, cave_2_4, cave_3_6, cave_5_6, cave_4_4, threshold, table, four, hex };
  Circuit circuit;
  unsigned birth;
  unsigned survival;
  int steps;
  int sparse;  ///< As in Stage. Only tiles take it.
};

/// A tile is cut into 8 strips of rows. On hexagons they must all begin with rows of the same parity.
[[gnu::always_inline]] inline int tile_row_unit(const StageCode* stages, int count) {
  return count > 0 && stages[0].circuit == StageCode::Circuit::hex ? 16 : 8;
}

/// Several steps of one tile. Its halo is `reach` rows above and below, and whole bytes of `reach` cells at the sides.
struct TileJob {
  /// The halo's top left. The rows are rounded up to a multiple of `tile_row_unit`, and all must be readable.
  const std::uint8_t* source;
  std::int64_t source_stride;
  /// The top left of the result, which has no halo.
  std::uint8_t* target;
  std::int64_t target_stride;
  int width_bytes;
  int height;
  int reach;
  const StageCode* stages;
  int stage_count;
  /// The columns and rows just outside the grid, from the halo's top left, or -1 if not in this tile. Before each step
  /// they are set to `rim_is_wall`.
  int rim_columns[4];
  int rim_rows[4];
  bool rim_is_wall;
  /// Addresses to fetch from memory meanwhile, for the next tile. They need not be valid.
  std::uintptr_t next_source;
  std::int64_t next_source_stride;
  std::uintptr_t next_target;
  bool odd_first_row = false;          ///< Of the halo.
  const std::uint8_t* pins = nullptr;  ///< From `lay_out_pins`, or null. They are applied after each step.
};

/// A tile's pins have, for each plane, all pinned cells and then those pinned as floor, and two rows that may be read
/// beyond them.
[[gnu::always_inline]] inline std::int64_t tile_pin_bytes(std::int64_t rows) { return 2 * (rows + 1) * tile_bytes; }

/// The bits of a cell's noise that come from its block's generator, and those that are drawn for it alone.
inline constexpr int noise_planes = 12;
inline constexpr int tail_bits = 32 - noise_planes;

/// Of the cell in that row and column of its block. `key` is the first word of the block's state.
[[nodiscard, gnu::always_inline]] inline std::uint32_t whole_noise(std::uint32_t top, std::uint64_t key, int row,
                                                                   int x) {
  const std::uint64_t tail = draw(key, static_cast<std::uint64_t>(64 * row) + static_cast<std::uint64_t>(x));
  return top << tail_bits | static_cast<std::uint32_t>(tail >> (64 - tail_bits));
}

/// Eight blocks of noise, each 64x64 cells. See noise.hpp.
struct NoiseJob {
  std::uint64_t state[4][lanes];
  std::uint64_t threshold[lanes];  ///< 0..2^32
  int first_row;
  int rows;
  std::uint64_t* target;  ///< A word for each lane, for each row
  std::int64_t stride;
};

struct GridKernels {
  Isa isa;
  void (*step_tile)(const TileJob& job);
  /// Writes the job's source, which holds the cells that are pinned as wall or as floor, into `tile_pin_bytes` of
  /// pins that were zero. Walls come first. Returns whether any cell is pinned.
  bool (*lay_out_pins)(const TileJob& job, bool as_wall, std::uint8_t* pins);
  void (*fill_blocks)(const NoiseJob& job);
  std::int64_t (*count_bits)(const std::uint64_t* words, std::int64_t count);
  std::uint64_t (*hash_words)(const std::uint64_t* words, std::int64_t count, std::uint64_t key, std::int64_t first);
};

}  // namespace doline
