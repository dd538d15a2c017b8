// What the kernels for levels take: plain data only. levels.hpp says what a level is.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/grid/grid_kernels.hpp"

namespace doline {

/// Rows of levels. Each starts at a multiple of 64 bytes, and may be read and written up to the next such multiple.
struct LevelRows {
  std::uint8_t* first;
  std::int64_t stride;  ///< In bytes.
  std::int64_t width;
  std::int64_t count;
};

/// A part of one 64x64 block of noise.
struct NoiseBlock {
  std::uint64_t state[4];
  std::uint8_t* target;  ///< For the first cell of `first_row`.
  int first_row;
  int end_row;
  int columns;
};

/// In an entry of `LevelNoiseJob::buckets`: a fill lies inside this bucket, so the noise's low bits matter.
inline constexpr std::uint32_t split_bucket = 1U << 31;

struct LevelNoiseJob {
  NoiseBlock blocks[lanes];
  int count;
  std::int64_t stride;
  /// For each value of the noise's top 12 bits, the least level with it. If null, a level of 4 bytes is the
  /// noise itself, and one of 2 bytes is those 12 bits.
  const std::uint32_t* buckets;
  /// For each fill, the least noise that is floor. After them comes a number above all noise.
  const std::uint64_t* limits;
};

/// Counts are kept in this many tables, so that a run of like cells does not wait on one counter.
inline constexpr int level_tables = 8;

/// With up to this many levels there is a counter for each pair of them.
inline constexpr std::size_t most_paired_levels = 128;

struct LevelCounts {
  std::size_t levels;
  std::uint32_t* cells;    ///< Each level's are added here.
  std::uint32_t* scratch;  ///< Room for the tables, and for the pairs.
};

/// For levels of one width.
struct LevelCode {
  void (*draw)(const LevelNoiseJob& job);
  /// One step of the monotone rule D,B. It reads a rim of one cell all round, and with an odd count one more row. What
  /// it writes beyond the width and the count means nothing.
  void (*step)(const LevelRows& from, std::uint8_t* to, int d, int b);
  void (*count)(const LevelRows& rows, const LevelCounts& counts);
  /// Sets a bit for each cell whose level is at least `least`, and clears the others.
  void (*mark)(const LevelRows& rows, std::uint32_t least, std::uint64_t* words, std::int64_t stride);
  /// As `LevelField::mark_earlier`.
  void (*compare)(const LevelRows& rows, std::uint8_t* bytes, std::int64_t stride);
};

struct LevelKernels {
  Isa isa;
  LevelCode by_width[3];  ///< Of 1, 2 and 4 bytes.
};

}  // namespace doline
