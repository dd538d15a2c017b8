// What the kernels for a cave's texture take: plain data only.
#pragma once

#include <cstdint>

#include "kernels/exec/dispatch.hpp"

namespace doline {

/// One slice of a grid. A word may be read before and after each row.
struct TextureJob {
  const std::uint64_t* cells;
  std::int64_t stride;
  std::int64_t width;
  std::int64_t height;
};

/// Each adds to its counts. The first two leave out the outermost cells, which lack some neighbours.
struct TextureKernels {
  Isa isa;

  /// Entry n counts the floor with n wall neighbours of 8, and entry 9 + n such walls.
  void (*count_classes)(const TextureJob& job, std::int64_t* counts);

  /// An entry for each of the 512 patterns of 3x3 cells, whose bits go column by column.
  void (*count_patterns)(const TextureJob& job, std::int64_t* counts);

  /// The pairs of cells that differ, that far apart across or down. The distance is below 64.
  std::int64_t (*count_unlike_pairs)(const TextureJob& job, int distance);
};

}  // namespace doline
