// The yardstick for stepping: plain 64-bit bit-slicing, one pass over memory a step, left to the compiler to vectorise.
#pragma once

#include <cstdint>
#include <vector>

namespace doline::baseline {

/// A square of cells, with open edges.
class Grid {
 public:
  /// `side` is a multiple of 64.
  explicit Grid(std::int64_t side);

  [[nodiscard]] std::uint64_t* row(std::int64_t y) { return cells_.data() + (y + 2) * stride_; }

  void step_life(int steps);
  void step_3_4(int steps);

 private:
  template <bool is_life>
  void step(int steps);

  std::int64_t side_;
  std::int64_t stride_;
  std::vector<std::uint64_t> cells_;
  std::vector<std::uint64_t> next_;
};

}  // namespace doline::baseline
