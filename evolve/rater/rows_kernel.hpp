// Raters, on a large board or a few small ones.
//
// A value is a row of bytes, one a cell, with the boards laid end to end. Reading at an offset is then an unaligned
// load, and a mask clears the cells whose offset cell lies in another row of the board, or on another board:
//
//      cells      a b c d | e f g h || i j k l | m n o p        two boards of 4x2
//      load +1    b c d e | f g h i || j k l m | n o p ?
//      masked     b c d 0 | f g h 0 || j k l 0 | n o p 0
#pragma once

#include "evolve/rater/arithmetic.hpp"
#include "evolve/rater/rater_code.hpp"
#include "evolve/table/cell_set.hpp"

namespace doline::DOLINE_ISA {

/// Writes 64 bytes: 1 for each cell of the word, else 0.
DOLINE_INLINE void spread(std::uint64_t cells, std::int8_t* to) {
#ifdef __AVX512BW__
  _mm512_storeu_si512(to, _mm512_maskz_set1_epi8(cells, 1));
#else
  for (int i = 0; i < 64; i += 8) {
    const std::uint64_t apart = (((cells >> i) & 0xff) * 0x0101010101010101) & 0x8040201008040201;
    const std::uint64_t ones = ((apart + 0x7f7f7f7f7f7f7f7f) >> 7) & 0x0101010101010101;
    std::memcpy(to + i, &ones, 8);
  }
#endif
}

struct Peak {
  int rating;
  std::uint64_t cells;
};

/// The highest of up to 64 ratings, and a bit for each that equals it. It may read all 64.
DOLINE_INLINE Peak peak_of(const std::int16_t* ratings, int count) {
#ifdef __AVX512BW__
  const std::uint64_t wanted = ~std::uint64_t{0} >> (64 - count);
  const __m512i least = _mm512_set1_epi16(INT16_MIN);
  const __m512i low = _mm512_mask_loadu_epi16(least, static_cast<__mmask32>(wanted), ratings);
  const __m512i high = _mm512_mask_loadu_epi16(least, static_cast<__mmask32>(wanted >> 32), ratings + 32);
  const __m512i of_32 = _mm512_max_epi16(low, high);
  const __m256i of_16 = _mm256_max_epi16(_mm512_castsi512_si256(of_32), _mm512_extracti64x4_epi64(of_32, 1));
  const __m128i of_8 = _mm_max_epi16(_mm256_castsi256_si128(of_16), _mm256_extracti128_si256(of_16, 1));
  const __m128i flip = _mm_set1_epi16(INT16_MAX);  // The greatest signed number becomes the least unsigned one.
  const __m128i top = _mm_xor_si128(_mm_minpos_epu16(_mm_xor_si128(of_8, flip)), flip);
  const __m512i all = _mm512_broadcastw_epi16(top);
  return {static_cast<std::int16_t>(_mm_cvtsi128_si32(top)),
          std::uint64_t{_mm512_cmpeq_epi16_mask(high, all)} << 32 | _mm512_cmpeq_epi16_mask(low, all)};
#else
  std::int16_t top = INT16_MIN;
  const auto end = static_cast<std::int16_t>(count);
  for (std::int16_t i = 0; i < 64; ++i) {
    const auto rating = static_cast<std::int16_t>(i < end ? ratings[i] : INT16_MIN);
    top = rating > top ? rating : top;
  }
  std::uint8_t equal[64];
  for (int i = 0; i < 64; ++i) equal[i] = ratings[i] == top ? 1 : 0;
  std::uint64_t cells = 0;
  for (int i = 0; i < 64; i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, equal + i, 8);
    cells |= (eight * 0x0102040810204080) >> 56 << i;
  }
  return {top, cells & ~std::uint64_t{0} >> (64 - count)};
#endif
}

/// Rates boards whose cells together fit in `blocks` times 64 bytes. If `blocks` is 0, it rates one board of any size.
template <int blocks>
class RowRating {
 public:
  explicit RowRating(const BoardCode& board) : board_(board), cells_(board.width * board.height) {}

  void run(const RaterCode& player, const PositionCode* positions, int count) {
    lay_out(positions, count);
    for (int i = 0; i < player.step_count; ++i) run_step(player.steps[i]);
    choose_cells(player, positions, count);
  }

 private:
  static constexpr int most_bytes = 64 * (blocks > 0 ? blocks : max_board_words);
  static constexpr int margin = 64 * (max_offset + 1);

  [[nodiscard]] DOLINE_INLINE int bytes() const { return blocks > 0 ? most_bytes : (cells_ + 63) / 64 * 64; }
  DOLINE_INLINE std::int8_t* row(int place, int turn = 0) {
    const std::int64_t number = place < first_turning ? place : first_turning + 4 * (place - first_turning) + turn;
    return memory_ + margin + number * bytes();
  }
  DOLINE_INLINE std::int8_t* row(Plane plane) { return row(static_cast<int>(plane)); }

  DOLINE_INLINE void lay_out(const PositionCode* positions, int count) {
    // In this order, what one write puts beyond its board is overwritten by a later one.
    const auto lay = [&](Plane plane, auto cells) {
      for (int i = 0; i < count; ++i) {
        for (int at = 0; at < cells_; at += 64) spread((positions[i].*cells)[at / 64], row(plane) + i * cells_ + at);
      }
    };
    lay(Plane::mine, &PositionCode::mine);
    lay(Plane::theirs, &PositionCode::theirs);
    lay(Plane::empty, &PositionCode::empty);
    for (int i = 0; i < bytes(); i += static_cast<int>(sizeof(Bytes))) {
      store_bytes(row(Plane::owner) + i,
                  difference_of(load_bytes(row(Plane::mine) + i), load_bytes(row(Plane::theirs) + i)));
      store_bytes(row(zero_place) + i, Bytes(0));
    }
  }

  template <bool shifts>
  struct Reader {
    const std::int8_t* from;
    const std::int8_t* mask;

    DOLINE_INLINE Bytes operator[](std::int64_t at) const {
      return shifts ? static_cast<Bytes>(load_bytes(from + at) & load_bytes(mask + at)) : load_bytes(from + at);
    }
  };

  template <bool shifts>
  DOLINE_INLINE Reader<shifts> reader(const RaterOperand& operand, int turn) {
    const std::int64_t offset = operand.offset[turn];
    return {row(operand.place, turn) + (shifts ? board_.distances[offset] : 0),
            board_.masks + offset * board_.mask_bytes};
  }

  template <bool left_shifts, bool right_shifts, class Operation>
  DOLINE_INLINE void apply(const RaterStep step, Operation operation) {
    const std::int64_t length = bytes();
    const int turns = step.target < first_turning ? 1 : board_.gravity ? 2 : 4;
    for (int turn = 0; turn < turns; ++turn) {
      std::int8_t* target = row(step.target, turn);
      const Reader<left_shifts> left = reader<left_shifts>(step.left, turn);
      const Reader<right_shifts> right = reader<right_shifts>(step.right, turn);
      for (std::int64_t i = 0; i < length; i += static_cast<int>(sizeof(Bytes)))
        store_bytes(target + i, operation(left[i], right[i]));
    }
  }

  DOLINE_INLINE void run_step(const RaterStep& step) {
    with_operation(
        step.op, step.constant, [&](auto operation) __attribute__((always_inline)) {
          if (step.left.offset[0] != no_offset) return apply<true, true>(step, operation);
          if (step.right.offset[0] != no_offset) return apply<false, true>(step, operation);
          apply<false, false>(step, operation);
        });
  }

  DOLINE_INLINE void choose_cells(const RaterCode& player, const PositionCode* positions, int count) {
    const std::int8_t* turns = row(player.rating_place);
    const std::int8_t* empty = row(Plane::empty);
    const int gap = player.rating_place < first_turning ? 0 : bytes();
    alignas(64) std::int16_t ratings[most_bytes + 64];
    const auto add_turns = [&](auto sum_at) __attribute__((always_inline)) {
      for (int i = 0; i < bytes(); ++i) {
        const int sum = sum_at(i);
        ratings[i] = static_cast<std::int16_t>(empty[i] != 0 ? sum : -1024);
      }
    };
    if (board_.gravity) {
      add_turns([&](int i) { return turns[i] + turns[i + gap]; });
    } else {
      add_turns([&](int i) { return turns[i] + turns[i + gap] + turns[i + 2 * gap] + turns[i + 3 * gap]; });
    }
    for (int i = 0; i < count; ++i) {
      const PositionCode& position = positions[i];
      std::int16_t* own = ratings + i * cells_;
      if (position.ratings != nullptr) std::memcpy(position.ratings, own, 2 * static_cast<std::size_t>(cells_));
      for (int cell = 0; board_.gravity && cell + board_.width < cells_; ++cell)
        own[cell] = empty[i * cells_ + cell + board_.width] != 0 ? std::int16_t{-1024} : own[cell];
      int top = INT16_MIN;
      for (int word = 0; 64 * word < cells_; ++word) {
        const Peak peak = peak_of(own + 64 * word, cells_ - 64 * word < 64 ? cells_ - 64 * word : 64);
        for (int earlier = 0; peak.rating > top && earlier < word; ++earlier) position.best[earlier] = 0;
        top = peak.rating > top ? peak.rating : top;
        position.best[word] = peak.rating == top ? peak.cells : 0;
      }
    }
  }

  const BoardCode board_;
  const int cells_;
  /// Left as it is found: whatever is read before it is written is masked off, or belongs to no board.
  alignas(64) std::int8_t memory_[(first_turning + 4 * (rater_places - first_turning)) * most_bytes + 2 * margin];
};

/// How many boards `rate_in_rows` takes at once.
DOLINE_INLINE int boards_in_row(const BoardCode& board) {
  const int fitting = batch_bytes / (board.width * board.height);
  return fitting > 0 ? fitting : 1;
}

template <int blocks>
[[gnu::noinline]] void rate_in(const BoardCode& board, const RaterCode& player, const PositionCode* positions,
                               int count) {
  RowRating<blocks>(board).run(player, positions, count);
}

inline void rate_in_rows(const BoardCode& board, const RaterCode& player, const PositionCode* positions, int count) {
  const int bytes = count * board.width * board.height;
  const auto kernel = bytes <= 64            ? rate_in<1>
                      : bytes <= 128         ? rate_in<2>
                      : bytes <= batch_bytes ? rate_in<batch_bytes / 64>
                                             : rate_in<0>;
  kernel(board, player, positions, count);
}

}  // namespace doline::DOLINE_ISA
