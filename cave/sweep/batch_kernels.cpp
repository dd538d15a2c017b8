// Eight small caves at once, one in each 64-bit lane. There is no halo and no width is wasted, which tiles cannot offer
// a cave of 64x64.
#include "cave/sweep/batch_kernels.hpp"

#include "kernels/base/interrupt.hpp"
#include "kernels/grid/circuits.hpp"

namespace doline::DOLINE_ISA {
namespace {

class Batch {
 public:
  explicit Batch(const BatchJob& job)
      : job_(job), words_((job.width + 63) / 64), column_(lanes * (job.height + 2)), last_bit_((job.width - 1) % 64) {}

  template <class Circuit>
  [[gnu::noinline]] const std::uint64_t* step(const Circuit circuit) const {
    const std::uint64_t* from = job_.start;
    for (int i = 0; i < job_.stage.steps; ++i) {
      if (i % 256 == 255) stop_if_interrupted();
      std::uint64_t* to = job_.buffers[i % 2];
      // A few rows at a time, so that a column is still in the L1 cache when its neighbour needs it.
      for (int top = 0; top < job_.height; top += 64) {
        const int rows = job_.height - top < 64 ? job_.height - top : 64;
        for (std::int64_t word = 0; word < words_; ++word) {
          const bool ragged = last_bit_ != 63 && (word == 0 || word == words_ - 1);
          ragged ? step_column<true>(from, to, word, top, rows, circuit)
                 : step_column<false>(from, to, word, top, rows, circuit);
        }
      }
      if (job_.wrap || job_.strips > 1) copy_spare_rows(to);
      from = to;
    }
    return from;
  }

  /// Adders first bring each four rows down to one, since counting bits is slower than adding them.
  void count_walls(const std::uint64_t* cells) const {
    for (int lane = 0; lane < lanes; lane += vec_words) {
      std::int64_t sums[vec_words] = {};
      const auto tally = [&](Vec bits, std::int64_t weight) {
        std::uint64_t parts[vec_words];
        store_vec(parts, bits);
        for (int i = 0; i < vec_words; ++i) sums[i] += weight * __builtin_popcountll(parts[i]);
      };
      Vec ones = splat(0);
      Vec twos = splat(0);
      for (std::int64_t word = 0; word < words_; ++word) {
        const std::uint64_t* at = cells + word * column_ + lanes + lane;
        int y = 0;
        for (; y + 4 <= job_.height; y += 4, at += 4 * lanes) {
          Sum first = add(ones, load_vec(at), load_vec(at + lanes));
          Sum second = add(first.low, load_vec(at + 2 * lanes), load_vec(at + 3 * lanes));
          Sum carries = add(twos, first.high, second.high);
          ones = second.low;
          twos = carries.low;
          tally(carries.high, 4);
        }
        for (; y < job_.height; ++y, at += lanes) tally(load_vec(at), 1);
      }
      tally(ones, 1);
      tally(twos, 2);
      for (int i = 0; i < vec_words; ++i) job_.walls[lane + i] = sums[i];
    }
  }

 private:
  /// `ragged` is for the columns beside a side that does not end on a whole word.
  template <bool ragged, class Circuit>
  DOLINE_INLINE void step_column(const std::uint64_t* from, std::uint64_t* to, std::int64_t word, int top, int rows,
                                 const Circuit& circuit) const {
    const bool first = word == 0;
    const bool last = word == words_ - 1;
    const std::uint64_t* middle = from + word * column_;
    const std::uint64_t* left = !first ? middle - column_ : from + (job_.wrap ? words_ - 1 : words_) * column_;
    const std::uint64_t* right = !last ? middle + column_ : from + (job_.wrap ? 0 : words_) * column_;
    std::uint64_t* target = to + word * column_;
    const int left_shift = ragged && first && job_.wrap ? last_bit_ : 63;
    const int right_shift = ragged && last ? last_bit_ : 63;
    Vec kept = splat(~std::uint64_t{0} >> (63 - right_shift));
    for (std::int64_t lane = 0; lane < lanes; lane += vec_words) {
      const auto row_sum = [&](std::int64_t at, Vec cell) {
        return add((cell << 1) | (load_vec(left + at) >> left_shift),
                   (cell >> 1) | (load_vec(right + at) << right_shift), cell);
      };
      std::int64_t at = top * lanes + lane;
      Sum above = row_sum(at, load_vec(middle + at));
      at += lanes;
      Vec cell = load_vec(middle + at);
      Sum here = row_sum(at, cell);
      const auto step_row = [&](bool second) __attribute__((always_inline)) {
        Vec next = load_vec(middle + at + lanes);
        Sum below = row_sum(at + lanes, next);
        Vec result = circuit(count(above, here, below, cell, second));
        store_vec(target + at, ragged ? result & kept : result);
        above = here;
        here = below;
        cell = next;
        at += lanes;
      };
      for (int y = 0; y < rows / 2; ++y) {
        step_row(false);
        step_row(!three_inputs);
      }
      if (rows % 2 != 0) step_row(false);
    }
  }

  void copy_spare_rows(std::uint64_t* cells) const {
    const int last = job_.strips - 1;
    for (std::int64_t word = 0; word < words_; ++word, cells += column_) {
      const std::uint64_t* const top = cells + lanes;
      const std::uint64_t* const bottom = cells + job_.height * lanes;
      std::uint64_t* const below = cells + (job_.height + 1) * lanes;
      if (last == 0) {
        std::memcpy(cells, bottom, 8 * lanes);
        std::memcpy(below, top, 8 * lanes);
        continue;
      }
      for (int lane = 0; lane < lanes; ++lane) {
        const int strip = lane & last;
        if (job_.wrap || strip > 0) cells[lane] = bottom[lane - strip + ((strip - 1) & last)];
        if (job_.wrap || strip < last) below[lane] = top[lane - strip + ((strip + 1) & last)];
      }
    }
  }

  const BatchJob job_;
  const std::int64_t words_;
  const std::int64_t column_;
  const int last_bit_;
};

inline const std::uint64_t* step_batch(const BatchJob& job) {
  const Batch batch(job);
  const std::uint64_t* result = nullptr;
  with_circuit(job.stage, [&](const auto& circuit) { result = batch.step(circuit); });
  batch.count_walls(result);
  return result;
}

constexpr BatchKernels batch_kernels{Isa::DOLINE_ISA, step_batch};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::BatchKernels& doline::compiled_kernels<doline::BatchKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::batch_kernels;
}
