#include "cave/sweep/batch.hpp"

#include <algorithm>

#include "cave/step/tiles.hpp"

namespace doline {

CaveBatch::CaveBatch(Extent size, Edge edge, Isa isa)
    : size_(size),
      columns_(divide_up(size.width, 64)),
      edge_(edge),
      isa_(isa),
      memory_({64 * offset(columns_ + 1, 0), 3}) {
  if (edge != Edge::wall) return;
  for (int buffer = 0; buffer < 3; ++buffer) {
    for (std::int64_t column = 0; column <= columns_; ++column) {
      std::fill(word(buffer, column, -1), word(buffer, column + 1, -1), cells_of(column));
    }
  }
}

std::uint64_t CaveBatch::cells_of(std::int64_t column) const {
  return ~std::uint64_t{0} >> (column == columns_ - 1 ? -size_.width & 63 : 0);
}

void CaveBatch::fill(std::span<const Noise> noises) {
  for (std::int64_t column = 0; column < columns_; ++column) {
    for (std::int64_t top = 0; top < size_.height; top += 64) {
      fill_side_by_side(noises, {column, top / 64}, std::min<std::int64_t>(64, size_.height - top),
                        word(0, column, top), isa_);
    }
    if (const std::uint64_t cells = cells_of(column); ~cells != 0) {
      std::for_each(word(0, column, 0), word(0, column, size_.height), [&](std::uint64_t& bits) { bits &= cells; });
    }
    if (edge_ != Edge::wrap) continue;
    std::copy_n(word(0, column, size_.height - 1), lanes, word(0, column, -1));
    std::copy_n(word(0, column, 0), lanes, word(0, column, size_.height));
  }
}

void CaveBatch::step(const Stage& stage) {
  const int first = result_ == memory_.row(1) ? 2 : 1;
  result_ = kernels_for<BatchKernels>(isa_).step_batch({result_,
                                                        {memory_.row(first), memory_.row(3 - first)},
                                                        static_cast<int>(size_.width),
                                                        static_cast<int>(size_.height),
                                                        compile(stage),
                                                        edge_ == Edge::wrap,
                                                        walls_.data()});
}

BitGrid CaveBatch::cave(int lane) const {
  BitGrid grid(size_);
  for (std::int64_t column = 0; column < columns_; ++column) {
    for (std::int64_t y = 0; y < size_.height; ++y) grid.row(y)[column] = result_[offset(column, y) + lane];
  }
  return grid;
}

}  // namespace doline
