#include "bench/baseline_cave.hpp"

namespace doline::baseline {
namespace {

using Word = std::uint64_t;

struct TwoBits {
  Word low;
  Word high;
};

TwoBits add_three(Word a, Word b, Word c) { return {a ^ b ^ c, (a & b) | (c & (a ^ b))}; }

TwoBits row_sum(const Word* at) { return add_three(at[0] << 1 | at[-1] >> 63, at[0] >> 1 | at[1] << 63, at[0]); }

template <bool is_life>
void next_row(const Word* __restrict row, Word* __restrict result, std::int64_t words, std::int64_t stride) {
  for (std::int64_t i = 0; i < words; ++i) {
    const TwoBits above = row_sum(row + i - stride);
    const TwoBits here = row_sum(row + i);
    const TwoBits below = row_sum(row + i + stride);
    const auto [one, carry] = add_three(above.low, here.low, below.low);
    const auto [twos, fours] = add_three(above.high, here.high, below.high);
    const Word two = twos ^ carry;
    const Word four = fours ^ (twos & carry);
    const Word eight = fours & twos & carry;
    result[i] = is_life ? (one & two & ~four) | (row[i] & four & ~two & ~one) : eight | (four & (two | one | row[i]));
  }
}

}  // namespace

Grid::Grid(std::int64_t side)
    : side_(side), stride_(side / 64 + 8), cells_(static_cast<std::size_t>(stride_ * (side + 3))), next_(cells_) {}

template <bool is_life>
void Grid::step(int steps) {
  const std::int64_t side = side_;
  const std::int64_t stride = stride_;
  for (; steps > 0; --steps) {
    for (std::int64_t y = 2; y < side + 2; ++y) {
      next_row<is_life>(cells_.data() + y * stride, next_.data() + y * stride, side / 64, stride);
    }
    cells_.swap(next_);
  }
}

void Grid::step_life(int steps) { step<true>(steps); }
void Grid::step_3_4(int steps) { step<false>(steps); }

}  // namespace doline::baseline
