#include "kernels/grid/varied_noise.hpp"

#include <algorithm>
#include <bit>

#include "kernels/exec/parallel.hpp"
#include "kernels/grid/grid_kernels.hpp"

namespace doline {
namespace {

/// The generator of one block of 64x64 cells, a row at a time.
class BlockNoise {
 public:
  BlockNoise(Seed seed, Point block)
      : state_(random_bits(seed, Purpose::fill, {block.x, block.y, block.z})), key_(state_[0]) {}

  void next_row() {
    auto& [s0, s1, s2, s3] = state_;
    for (std::uint64_t& plane : planes_) {
      plane = std::rotl(s0 + s3, 23) + s0;
      const std::uint64_t shifted = s1 << 17;
      s2 ^= s0;
      s3 ^= s1;
      s1 ^= s2;
      s0 ^= s3;
      s2 ^= shifted;
      s3 = std::rotl(s3, 45);
    }
    ++row_;
  }

  /// The cells of this row that are wall at that fill, among the `wanted` ones.
  [[nodiscard]] std::uint64_t walls(double fill, std::uint64_t wanted) const {
    const std::uint64_t threshold = least_floor(fill);
    const auto top = static_cast<std::uint32_t>(threshold >> tail_bits);
    if (top >> noise_planes != 0) return wanted;
    std::uint64_t less = 0;
    std::uint64_t tied = wanted;
    for (std::size_t k = noise_planes; k-- > 0;) {
      const std::uint64_t limit = 0 - std::uint64_t{top >> k & 1};
      less |= tied & limit & ~planes_[k];
      tied &= ~(limit ^ planes_[k]);
    }
    for (; tied != 0; tied &= tied - 1) {
      const int x = std::countr_zero(tied);
      if (whole_noise(top, key_, row_, x) < threshold) less |= std::uint64_t{1} << x;
    }
    return less;
  }

 private:
  std::array<std::uint64_t, 4> state_;
  std::uint64_t key_;
  std::array<std::uint64_t, noise_planes> planes_{};
  int row_ = -1;
};

/// Of a block whose first column is the grid's column `left`, which may be negative. Cells of one fill go together.
std::uint64_t walls_of_row(const BlockNoise& block, const std::vector<double>& fills, std::int64_t left) {
  if (fills.size() == 1) return block.walls(fills[0], ~std::uint64_t{0});
  std::uint64_t walls = 0;
  const auto end = fills.begin() + static_cast<std::ptrdiff_t>(std::min<std::int64_t>(left + 64, std::ssize(fills)));
  for (auto first = fills.begin() + static_cast<std::ptrdiff_t>(std::max<std::int64_t>(left, 0)); first != end;) {
    const auto other = std::find_if(first, end, [&](double fill) { return fill != *first; });
    walls |= block.walls(*first, ~std::uint64_t{0} >> (64 - (other - first)) << (first - fills.begin() - left));
    first = other;
  }
  return walls;
}

}  // namespace

BitGrid varied_noise_grid(Extent size, Point from, Seed seed, const RowFills& fills_of) {
  BitGrid grid(size);
  const Point skipped{from.x & 63, from.y & 63};
  const std::int64_t bands = divide_up(skipped.y + size.height, 64);
  parallel_each(bands * size.slices(), [&](std::int64_t index) {
    const Point band{0, index % bands, index / bands};
    std::vector<BlockNoise> blocks;
    for (std::int64_t i = 0; 64 * i < skipped.x + size.width; ++i)
      blocks.emplace_back(seed, Point{(from.x >> 6) + i, from.y >> 6, from.z} + band);
    std::vector<std::uint64_t> words(blocks.size() + 1);
    std::vector<double> fills;
    const std::int64_t top = 64 * band.y - skipped.y;
    for (std::int64_t y = top; y < std::min(top + 64, size.height); ++y) {
      for (BlockNoise& block : blocks) block.next_row();
      if (y < 0) continue;
      fills_of(y, fills);
      for (std::size_t i = 0; i < blocks.size(); ++i)
        words[i] = walls_of_row(blocks[i], fills, 64 * static_cast<std::int64_t>(i) - skipped.x);
      copy_bits(words.data(), skipped.x, grid.row(grid.row_of({0, y, band.z})), 0, size.width);
    }
  });
  return grid;
}

}  // namespace doline
