// The random fill, as noise.hpp defines it. Each lane runs its own block's generator.
#pragma once

#include "kernels/exec/simd.hpp"
#include "kernels/grid/grid_kernels.hpp"
#include "kernels/random/mix.hpp"

namespace doline::DOLINE_ISA {

/// xoshiro256++, by Blackman and Vigna.
struct Xoshiro {
  Vec s0, s1, s2, s3;

  DOLINE_INLINE Vec next() {
    Vec result = rotate_left<23>(s0 + s3) + s0;
    Vec shifted = s1 << 17;
    Vec odd = s3 ^ s1;
    s1 = parity(s1, s2, s0);
    s2 = parity(shifted, s2, s0);
    s0 = s0 ^ odd;
    s3 = rotate_left<45>(odd);
    return result;
  }
};

/// One cell in 4096 equals the threshold in its top 12 bits, and only then are its other 20 drawn.
DOLINE_INLINE std::uint64_t break_ties(std::uint64_t ties, std::uint64_t key, int row, std::uint64_t threshold) {
  const std::uint64_t tail = threshold & ((1U << tail_bits) - 1);
  std::uint64_t walls = 0;
  for (; ties != 0; ties &= ties - 1) {
    const int x = __builtin_ctzll(ties);
    const std::uint64_t drawn = draw(key, static_cast<std::uint64_t>(64 * row) + static_cast<std::uint64_t>(x));
    walls |= static_cast<std::uint64_t>(drawn >> (64 - tail_bits) < tail) << x;
  }
  return walls;
}

/// If all lanes are `alike` in their threshold, each of its bits picks between two short ways to compare.
template <bool alike>
[[gnu::noinline]] void fill_lanes(const NoiseJob& job) {
  for (int lane = 0; lane < lanes; lane += vec_words) {
    Xoshiro generator{load_vec(job.state[0] + lane), load_vec(job.state[1] + lane), load_vec(job.state[2] + lane),
                      load_vec(job.state[3] + lane)};
    for (int i = 0; i < job.first_row * noise_planes; ++i) generator.next();

    // The last is set only for a fill of 1, which is above every number.
    Vec limit[noise_planes + 1];
    Vec threshold = load_vec(job.threshold + lane);
    for (int k = 0; k <= noise_planes; ++k) limit[k] = splat(0) - ((threshold >> (tail_bits + k)) & splat(1));

    // A tie cannot go below a threshold whose low bits are all 0, as they are in a lane that is not in use.
    Vec untied = ((threshold & splat((1U << tail_bits) - 1)) - splat(1)) >> 63;
    untied = splat(0) - untied;

    // Ties are noted without a branch, and broken afterwards. No address here may depend on them: a CPU that does
    // not let loads pass stores would then finish each row before it began the next.
    std::uint64_t ties[64][vec_words];
    std::uint64_t tied_rows = 0;
    std::uint64_t* const target = job.target + lane;
    const std::int64_t stride = job.stride;
    const int rows = job.rows;
    const std::uint64_t common = job.threshold[0] >> tail_bits;
    for (int row = 0; row < rows; ++row) {
      Vec less = splat(0);
      Vec differs = untied;
      if constexpr (alike) {
        Vec above = splat(0);
        Vec at_least = ~above;
#pragma GCC unroll 12
        for (int k = 0; k < noise_planes; ++k) {
          Vec bit = generator.next();
          if (((common >> k) & 1) != 0) {
            above = above & bit;
            at_least = at_least & bit;
          } else {
            above = above | bit;
            at_least = at_least | bit;
          }
        }
        less = ~at_least;
        differs = differs | less | above;
      }
#pragma GCC unroll 12
      for (int k = 0; k < noise_planes && !alike; ++k) {
        Vec bit = generator.next();
        less = DOLINE_LOGIC(less, bit, limit[k], x ^ ((y ^ z) & (x ^ z)));  // The highest bit that differs decides.
        differs = DOLINE_LOGIC(differs, bit, limit[k], x | (y ^ z));
      }
      store_vec(target + row * stride, less | limit[noise_planes]);
      store_vec(ties[row], ~differs);
      tied_rows |= static_cast<std::uint64_t>(any_bit(~differs)) << row;
    }

    for (; tied_rows != 0; tied_rows &= tied_rows - 1) {
      const int row = __builtin_ctzll(tied_rows);
      unsigned words = 0;
      for (int w = 0; w < vec_words; ++w) words |= static_cast<unsigned>(ties[row][w] != 0) << w;
      for (; words != 0; words &= words - 1) {
        const int w = __builtin_ctz(words);
        target[row * stride + w] |=
            break_ties(ties[row][w], job.state[0][lane + w], job.first_row + row, job.threshold[lane + w]);
      }
    }
  }
}

inline void fill_blocks(const NoiseJob& job) {
  bool alike = !three_inputs;  // With those, the comparison is as short without a branch.
  for (const std::uint64_t threshold : job.threshold) alike = alike && threshold == job.threshold[0];
  alike ? fill_lanes<true>(job) : fill_lanes<false>(job);
}

}  // namespace doline::DOLINE_ISA
