// What the kernel for levels on any lattice takes: plain data only. levels.hpp says what a level is.
#pragma once

#include <cstdint>

#include "kernels/exec/dispatch.hpp"

namespace doline {

/// One step of one row, under the monotone rule D,B. It reads and writes whole vectors, of up to 64 bytes.
struct LevelRowJob {
  const std::uint8_t* cells;
  const std::int64_t* neighbours;  ///< From a cell to each, in bytes. A level can count them.
  int count;
  std::uint8_t* target;
  std::int64_t bytes;
  int d;
  int b;
  int digits;  ///< Of the highest level.
};

struct LatticeLevelKernels {
  Isa isa;
  void (*step_by_width[3])(const LevelRowJob& job);  ///< For levels of 1, 2 and 4 bytes.
};

}  // namespace doline
