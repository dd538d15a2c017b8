// Compiled once per instruction set, for its instruction that counts bits.
#include "cave/sweep/texture_kernels.hpp"

#include "kernels/exec/simd.hpp"

namespace doline::DOLINE_ISA {
namespace {

/// The bits of word number `word` whose columns lie before `end`.
DOLINE_INLINE std::uint64_t columns_before(std::int64_t end, std::int64_t word) {
  const std::int64_t count = end - 64 * word;
  return count >= 64 ? ~std::uint64_t{0} : count <= 0 ? 0 : (std::uint64_t{1} << count) - 1;
}

/// Two binary digits for each of 64 cells.
struct SumOfThree {
  DOLINE_INLINE SumOfThree(std::uint64_t a, std::uint64_t b, std::uint64_t c)
      : ones(a ^ b ^ c), twos((a & b) | (c & (a ^ b))) {}

  std::uint64_t ones;
  std::uint64_t twos;
};

DOLINE_INLINE SumOfThree sum_along(const std::uint64_t* word, std::uint64_t middle) {
  return {word[0] << 1 | word[-1] >> 63, middle, word[0] >> 1 | word[1] << 63};
}

void count_classes(const TextureJob& job, std::int64_t* counts) {
  std::int64_t cells[9]{};
  std::int64_t walls[9]{};
  for (std::int64_t word = 0; 64 * word < job.width; ++word) {
    const std::uint64_t inner = columns_before(job.width - 1, word) & ~columns_before(1, word);
    for (std::int64_t y = 1; y + 1 < job.height; ++y) {
      const std::uint64_t* const own = job.cells + y * job.stride + word;
      const SumOfThree above = sum_along(own - job.stride, own[-job.stride]);
      const SumOfThree beside = sum_along(own, 0);
      const SumOfThree below = sum_along(own + job.stride, own[job.stride]);
      const SumOfThree low(above.ones, beside.ones, below.ones);
      const SumOfThree high(above.twos, beside.twos, below.twos);
      const std::uint64_t twos = low.twos ^ high.ones;
      const std::uint64_t fours = high.twos ^ (low.twos & high.ones);
      const std::uint64_t eights = high.twos & low.twos & high.ones;
#pragma GCC unroll 9
      for (int n = 0; n < 9; ++n) {
        const std::uint64_t has_n = n == 8 ? eights
                                           : ((n & 1) != 0 ? low.ones : ~low.ones) & ((n & 2) != 0 ? twos : ~twos) &
                                                 ((n & 4) != 0 ? fours : ~fours & ~eights);
        cells[n] += __builtin_popcountll(has_n & inner);
        walls[n] += __builtin_popcountll(has_n & inner & *own);
      }
    }
  }
  for (int n = 0; n < 9; ++n) {
    counts[n] += cells[n] - walls[n];
    counts[9 + n] += walls[n];
  }
}

void count_patterns(const TextureJob& job, std::int64_t* counts) {
  // Neighbouring cells often have one pattern. With a table for each of four columns they do not wait for each other.
  std::int64_t tables[4][512]{};
  for (std::int64_t y = 1; y + 1 < job.height; ++y) {
    std::uint64_t pattern = 0;
    for (std::int64_t first = 0; first < job.width; first += 64) {
      const std::uint64_t* const word = job.cells + y * job.stride + first / 64;
      std::uint64_t above = word[-job.stride];
      std::uint64_t own = word[0];
      std::uint64_t below = word[job.stride];
      const std::int64_t end = first + 64 < job.width ? first + 64 : job.width;
      for (std::int64_t x = first; x < end; ++x, above >>= 1, own >>= 1, below >>= 1) {
        pattern = (pattern << 3 & 511) | (above & 1) | (own & 1) << 1 | (below & 1) << 2;
        tables[x & 3][pattern] += x >= 2 ? 1 : 0;
      }
    }
  }
  for (int i = 0; i < 512; ++i) counts[i] += tables[0][i] + tables[1][i] + tables[2][i] + tables[3][i];
}

std::int64_t count_unlike_pairs(const TextureJob& job, int distance) {
  std::int64_t pairs = 0;
  for (std::int64_t word = 0; 64 * word < job.width; ++word) {
    const std::uint64_t paired = columns_before(job.width - distance, word);
    const std::uint64_t* own = job.cells + word;
    for (std::int64_t y = 0; y < job.height; ++y, own += job.stride) {
      pairs += __builtin_popcountll((own[0] ^ (own[0] >> distance | own[1] << (64 - distance))) & paired);
      if (y >= distance) pairs += __builtin_popcountll(own[0] ^ own[-distance * job.stride]);
    }
  }
  return pairs;
}

constexpr TextureKernels texture_kernels{Isa::DOLINE_ISA, count_classes, count_patterns, count_unlike_pairs};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::TextureKernels& doline::compiled_kernels<doline::TextureKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::texture_kernels;
}
