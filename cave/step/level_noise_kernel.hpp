// The levels of a seed's noise. The generator gives bit planes, which are transposed here into a number for each cell.
#pragma once

#include "cave/step/level_kernels.hpp"
#include "kernels/grid/noise_kernel.hpp"

namespace doline::DOLINE_ISA {

/// The top 12 bits of the noise in one row of each lane's block.
class NoiseTops {
 public:
  DOLINE_INLINE void draw_row(Xoshiro& generator) {
    Vec planes[16];
#pragma GCC unroll 16
    for (int k = 0; k < 16; ++k) planes[k] = k < noise_planes ? generator.next() : splat(0);
    swap_corners<1>(planes, 0x5555555555555555);
    swap_corners<2>(planes, 0x3333333333333333);
    swap_corners<4>(planes, 0x0f0f0f0f0f0f0f0f);
    swap_corners<8>(planes, 0x00ff00ff00ff00ff);
    // Each word now has four cells that lie 16 apart. These two rounds give it four in a row.
    swap_corners<16, 1>(planes, 0x0000ffff0000ffff);
    swap_corners<32, 2>(planes, 0x00000000ffffffff);
#pragma GCC unroll 16
    for (int k = 0; k < 16; ++k) store_vec(tops_[k], planes[k]);
  }

  [[nodiscard]] DOLINE_INLINE std::uint32_t at(int lane, int x) const { return four_at(lane, x)[x & 3]; }

  /// The four cells that begin at a multiple of 4.
  [[nodiscard]] DOLINE_INLINE const std::uint16_t* four_at(int lane, int x) const {
    return tops_[(x & 12) + (x >> 4)] + 4 * std::int64_t{lane};
  }

 private:
  /// One round of transposing 16x16 bits, in every 16 bits of the vectors at once.
  template <int distance, int rows_apart = distance>
  DOLINE_INLINE static void swap_corners(Vec (&rows)[16], std::uint64_t low_halves) {
    Vec mask = splat(low_halves);
#pragma GCC unroll 16
    for (int k = 0; k < 16; ++k) {
      if ((k & rows_apart) != 0) continue;
      Vec upper = rows[k];
      rows[k] = choose(mask, upper, rows[k + rows_apart] << distance);
      rows[k + rows_apart] = choose(mask, upper >> distance, rows[k + rows_apart]);
    }
  }

  std::uint16_t tops_[16][4 * vec_words];
};

template <class Level>
DOLINE_INLINE void write_noise(const NoiseTops& tops, int lane, std::uint64_t key, int row, Level* levels) {
  std::uint32_t in_order[64];
#pragma GCC unroll 64
  for (int x = 0; x < 64; ++x) in_order[x] = tops.at(lane, x);
  for (int x = 0; x < 64; ++x) levels[x] = static_cast<Level>(whole_noise(in_order[x], key, row, x));
}

/// The top bits settle most cells' levels. The rest are noted without a branch, and searched for afterwards.
template <class Level>
DOLINE_INLINE void write_levels(const LevelNoiseJob& job, const NoiseTops& tops, int lane, std::uint64_t key, int row,
                                Level* levels) {
  const std::uint32_t* const buckets = job.buckets;
  const std::uint64_t* const limits = job.limits;
  std::uint64_t unsure = 0;
#pragma GCC unroll 64
  for (int x = 63; x >= 0; --x) {
    const std::uint32_t entry = buckets[tops.at(lane, x)];
    levels[x] = static_cast<Level>(entry & ~split_bucket);
    unsure = 2 * unsure + entry / split_bucket;
  }
  for (; unsure != 0; unsure &= unsure - 1) {
    const int x = __builtin_ctzll(unsure);
    const std::uint32_t top = tops.at(lane, x);
    const std::uint64_t noise = whole_noise(top, key, row, x);
    std::uint32_t level = buckets[top] & ~split_bucket;
    for (std::uint32_t left = (buckets[top + 1] & ~split_bucket) - level; left > 1; left -= left / 2)
      level += limits[level + left / 2 - 1] <= noise ? left / 2 : 0;
    levels[x] = static_cast<Level>(level + (limits[level] <= noise ? 1 : 0));
  }
}

template <class Level>
void draw_levels(const LevelNoiseJob& job) {
  for (int first = 0; first < job.count; first += vec_words) {
    const NoiseBlock* const blocks = job.blocks + first;
    const int used = job.count - first < vec_words ? job.count - first : vec_words;
    std::uint64_t state[4][vec_words] = {};
    int end_row = 0;
    for (int lane = 0; lane < used; ++lane) {
      for (int i = 0; i < 4; ++i) state[i][lane] = blocks[lane].state[i];
      end_row = blocks[lane].end_row > end_row ? blocks[lane].end_row : end_row;
    }
    Xoshiro generator{load_vec(state[0]), load_vec(state[1]), load_vec(state[2]), load_vec(state[3])};
    NoiseTops tops;
    for (int row = 0; row < end_row; ++row) {
      tops.draw_row(generator);
      for (int lane = 0; lane < used; ++lane) {
        const NoiseBlock& block = blocks[lane];
        if (row < block.first_row || row >= block.end_row) continue;
        auto* const target = reinterpret_cast<Level*>(block.target + (row - block.first_row) * job.stride);
        Level spare[64];
        Level* const levels = block.columns == 64 ? target : spare;
        if (job.buckets != nullptr) {
          write_levels(job, tops, lane, block.state[0], row, levels);
        } else if constexpr (sizeof(Level) == 2) {
#pragma GCC unroll 16
          for (int x = 0; x < 64; x += 4) std::memcpy(levels + x, tops.four_at(lane, x), 8);
        } else {
          if constexpr (sizeof(Level) == 4) write_noise(tops, lane, block.state[0], row, levels);
        }
        if (levels == spare) std::memcpy(target, spare, static_cast<std::size_t>(block.columns) * sizeof(Level));
      }
    }
  }
}

}  // namespace doline::DOLINE_ISA
