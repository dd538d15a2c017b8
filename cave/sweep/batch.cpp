#include "cave/sweep/batch.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "cave/step/tiles.hpp"

namespace doline {

CaveBatch::CaveBatch(Extent size, Edge edge, Isa isa)
    : size_(size),
      columns_(divide_up(size.width, 64)),
      edge_(edge),
      isa_(isa),
      memory_({64 * offset(columns_ + 1, 0), 3}) {
  set_rim();
}

void CaveBatch::set_rim() {
  if (edge_ == Edge::wrap) return;
  for (int buffer = 0; buffer < 3; ++buffer) {
    for (std::int64_t column = 0; column <= columns_; ++column)
      std::fill(word(buffer, column, -1), word(buffer, column + 1, -1), edge_ == Edge::wall ? cells_of(column) : 0);
  }
}

std::uint64_t CaveBatch::cells_of(std::int64_t column) const {
  return ~std::uint64_t{0} >> (column == columns_ - 1 ? -size_.width & 63 : 0);
}

void CaveBatch::fill(std::span<const Noise> noises) {
  constexpr std::int64_t least_strip_rows = 4;  // Each strip also sums the two rows beside it.
  int strips = lanes / static_cast<int>(std::bit_ceil(noises.size()));
  while (strips > 1 && (size_.height % strips != 0 || size_.height / strips < least_strip_rows)) strips /= 2;
  if (std::exchange(strips_, strips) != strips) set_rim();
  const std::int64_t rows = size_.height / strips;
  whole_.resize(static_cast<std::size_t>(lanes * size_.height));
  for (std::int64_t column = 0; column < columns_; ++column) {
    std::uint64_t* const whole = strips == 1 ? word(0, column, 0) : whole_.data();
    for (std::int64_t top = 0; top < size_.height; top += 64)
      fill_side_by_side(noises, {column, top / 64}, std::min<std::int64_t>(64, size_.height - top), whole + lanes * top,
                        isa_);
    if (const std::uint64_t cells = cells_of(column); ~cells != 0)
      std::for_each(whole, whole + lanes * size_.height, [&](std::uint64_t& bits) { bits &= cells; });
    for (int lane = 0; lane < lanes; ++lane) {
      const auto copy_row = [&](std::int64_t y) {
        const std::int64_t own = lane % strips * rows + y;
        if (edge_ == Edge::wrap || (own >= 0 && own < size_.height))
          word(0, column, y)[lane] = whole[lanes * wrapped(own, size_.height) + lane / strips];
      };
      copy_row(-1);
      copy_row(rows);
      for (std::int64_t y = 0; y < rows && strips > 1; ++y) copy_row(y);
    }
  }
}

void CaveBatch::step(const Stage& stage) {
  const int first = result_ == memory_.row(1) ? 2 : 1;
  result_ = kernels_for<BatchKernels>(isa_).step_batch({result_,
                                                        {memory_.row(first), memory_.row(3 - first)},
                                                        static_cast<int>(size_.width),
                                                        static_cast<int>(size_.height / strips_),
                                                        strips_,
                                                        compile(stage),
                                                        edge_ == Edge::wrap,
                                                        walls_.data()});
  for (int number = 0; number < lanes / strips_ && strips_ > 1; ++number) {
    const std::int64_t* const parts = walls_.data() + std::int64_t{number} * strips_;
    walls_[static_cast<std::size_t>(number)] = std::reduce(parts, parts + strips_);
  }
}

BitGrid CaveBatch::cave(int number) const {
  const std::int64_t rows = size_.height / strips_;
  BitGrid grid(size_);
  for (std::int64_t column = 0; column < columns_; ++column) {
    for (std::int64_t y = 0; y < size_.height; ++y)
      grid.row(y)[column] = result_[offset(column, y % rows) + std::int64_t{number} * strips_ + y / rows];
  }
  return grid;
}

}  // namespace doline
