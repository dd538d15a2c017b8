// What the kernel for batches of small caves takes: plain data only.
#pragma once

#include <cstdint>

#include "kernels/grid/grid_kernels.hpp"

namespace doline {

/// Eight caves of one size, a lane each. Word w of row y is at `lanes * (w * (height + 2) + y + 1)`: a column of words
/// has a spare row at each end, for what lies beyond the edge. After the last comes a column of rim. The caller sets
/// the spare words of the start, and those of the buffers unless the caves wrap.
struct BatchJob {
  const std::uint64_t* start;
  std::uint64_t* buffers[2];
  int width;
  int height;  ///< Of a lane.
  /// A cave may be cut into this many strips of rows, a power of 2, in consecutive lanes. The kernel then copies the
  /// rows between them into the buffers.
  int strips;
  StageCode stage;
  bool wrap;
  std::int64_t* walls;  ///< Gets each lane's count.
};

struct BatchKernels {
  Isa isa;
  /// Returns the buffer that holds the result.
  const std::uint64_t* (*step_batch)(const BatchJob& job);
};

}  // namespace doline
