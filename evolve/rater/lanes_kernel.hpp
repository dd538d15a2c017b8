// Raters, on many boards of one word at a time.
//
// A value is one vector for each cell, and a game is two neighbouring bytes of each vector: its board upright, and the
// same board upside down. So two passes make all four quarter turns, and reading at an offset is only reading another
// vector. One more vector holds zeros, and stands for every cell off the board. With gravity the two passes are the
// board and its mirror image, and the second byte goes unused.
//
//                   game 0    game 1             two boards of 2x2:   a b    p q
//      cell 0       a   d  |  p   s                                   c d    r s
//      cell 1       b   c  |  q   r
//      cell 2       c   b  |  r   q
//      cell 3       d   a  |  s   p
//      off          0   0  |  0   0
#pragma once

#include "evolve/rater/arithmetic.hpp"
#include "evolve/rater/rater_code.hpp"

namespace doline::DOLINE_ISA {

class LaneRating {
 public:
  static constexpr int games = vec_bytes / 2;

  explicit LaneRating(const BoardCode& board)
      : sources_(board.sources), cells_(board.width * board.height), fall_(board.gravity ? board.width : 0) {}

  DOLINE_INLINE void run(const RaterCode& player, const PositionCode* positions, int count) {
    lay_out(player.fixed_places_read | 1U << static_cast<int>(Plane::empty), positions, count);
    run_turn<0>(player);
    run_turn<1>(player);
    choose_cells(positions, count);
  }

 private:
  using Shorts = xsimd::batch<std::int16_t, Arch>;

  DOLINE_INLINE static Shorts load_shorts(const std::int8_t* from) { return bits_as<Shorts>(load_bytes(from)); }

  DOLINE_INLINE std::int8_t* start_of(std::int64_t place) { return memory_ + place * (off_board + 1) * vec_bytes; }

  /// From four vectors of whole boards to one for each 16 cells, with a board in each 16-bit lane; or back.
  DOLINE_INLINE static void transpose(Vec (&sets)[4]) {
    const auto exchange = [](Vec& low, Vec& high, int bits, std::uint64_t mask) {
      Vec differing = ((low >> bits) ^ high) & splat(mask);
      high = high ^ differing;
      low = low ^ (differing << bits);
    };
    for (int i = 0; i < 2; ++i) exchange(sets[i], sets[i + 2], 32, 0x00000000ffffffff);
    for (int i = 0; i < 4; i += 2) exchange(sets[i], sets[i + 1], 16, 0x0000ffff0000ffff);
  }

  DOLINE_INLINE void lay_plane(std::int8_t* to, const std::uint64_t* boards) const {
    Vec upright[4];
    Vec from_the_end[4];
    for (int i = 0; i < 4; ++i) {
      upright[i] = load_vec(boards + i * vec_words);
      from_the_end[i] = upright[i] << static_cast<int>(64 - cells_);
    }
    transpose(upright);
    transpose(from_the_end);
    Vec low_bytes = splat(0x00ff00ff00ff00ff);
    for (int byte = 0; 8 * byte < cells_; ++byte) {
      Vec eight = byte % 2 == 0 ? choose(low_bytes, upright[byte / 2], from_the_end[3 - byte / 2])
                                : choose(low_bytes, upright[byte / 2] >> 8, from_the_end[3 - byte / 2] << 8);
#pragma GCC unroll 8
      for (int bit = 0; bit < 8; ++bit, to += vec_bytes) {
        using Unsigned = xsimd::batch<std::uint8_t, Arch>;
        Vec marks = eight & splat(std::uint64_t{0x0001000100010001} * ((1U << bit) | (0x8000U >> bit)));
        store_vec(to, bits_as<Vec>(xsimd::min(bits_as<Unsigned>(marks), Unsigned(1))));
      }
    }
  }

  DOLINE_INLINE void lay_out(unsigned wanted, const PositionCode* positions, int count) {
    const auto wants = [&](Plane plane) { return ((wanted >> static_cast<int>(plane)) & 1) != 0; };
    std::uint64_t boards[3][games];
    for (int game = 0; game < games; ++game) {
      const PositionCode& position = positions[game < count ? game : 0];
      boards[0][game] = *position.mine;
      boards[1][game] = *position.theirs;
      boards[2][game] = *position.empty;
    }
    for (int plane = 0; plane < 3; ++plane) {
      if (wants(static_cast<Plane>(plane)) || wants(Plane::owner)) lay_plane(start_of(plane), boards[plane]);
    }
    constexpr RaterStep owner{Op::sub, static_cast<int>(Plane::owner), 0, {0, {}}, {1, {}}};
    if (wants(Plane::owner)) apply<false, false>(owner, 0, [](Bytes a, Bytes b) { return a - b; });
    if (((wanted >> zero_place) & 1) != 0)
      apply<false, false>({Op::set, zero_place, 0, {}, {}}, 0, [](Bytes, Bytes) { return Bytes(0); });
    for (int place = 0; place < rater_places; ++place) store_bytes(start_of(place) + off_board * vec_bytes, Bytes(0));
  }

  template <bool shifts>
  struct Reader {
    const std::int8_t* from;
    const std::uint16_t* sources;

    DOLINE_INLINE Bytes operator[](std::int64_t cell) const {
      return load_bytes(from + (shifts ? std::int64_t{sources[cell]} * (vec_bytes / source_unit) : cell * vec_bytes));
    }

    DOLINE_INLINE void skip(std::int64_t cells) {
      if constexpr (shifts) sources += cells;
      if constexpr (!shifts) from += cells * vec_bytes;
      asm("" : "+r"(from));  // Or g++ derives it from another pointer, at two more instructions a cell.
    }
  };

  template <bool left_shifts, bool right_shifts, class Operation>
  DOLINE_INLINE void apply(const RaterStep& step, int turn, Operation operation) {
    Reader<left_shifts> left{start_of(step.left.place), sources_ + 64 * step.left.offset[turn]};
    Reader<right_shifts> right{start_of(step.right.place), sources_ + 64 * step.right.offset[turn]};
    std::int8_t* target = start_of(step.target);
    for (const std::int8_t* end = target + cells_ * vec_bytes; target < end; target += 4 * vec_bytes) {
      Bytes results[4] = {operation(left[0], right[0]), operation(left[1], right[1]), operation(left[2], right[2]),
                          operation(left[3], right[3])};
      for (int i = 0; i < 4; ++i) store_bytes(target + i * vec_bytes, results[i]);
      left.skip(4);
      right.skip(4);
    }
  }

  template <int turn>
  DOLINE_INLINE void run_turn(const RaterCode& player) {
    for (int i = turn == 0 ? 0 : player.shared_steps; i < player.step_count; ++i) {
      const RaterStep& step = player.steps[i];
      with_operation(
          step.op, step.constant, [&](auto operation) __attribute__((always_inline)) {
            if (step.left.offset[0] != no_offset) return apply<true, true>(step, turn, operation);
            if (step.right.offset[0] != no_offset) return apply<false, true>(step, turn, operation);
            apply<false, false>(step, turn, operation);
          });
    }
    const std::int8_t* forwards = start_of(player.rating_place);
    const std::int8_t* backwards = forwards + (cells_ - 1) * vec_bytes;
    const std::int8_t* empty = start_of(static_cast<int>(Plane::empty));
    if (fall_ != 0) return add_upright(turn, forwards, empty);
    Shorts top(0);
#pragma GCC unroll 4
    for (std::int64_t cell = 0; cell < cells_; ++cell) {
      Shorts sum =
          ((load_shorts(forwards + cell * vec_bytes) << 8) >> 8) + (load_shorts(backwards - cell * vec_bytes) >> 8);
      // An empty cell gets 2048 more, which is beyond any sum.
      sum += turn == 0 ? load_shorts(empty + cell * vec_bytes) << 11 : ratings_[cell];
      ratings_[cell] = sum;
      if (turn == 1) top = xsimd::max(top, sum);
    }
    top_ = top;
  }

  /// The same with gravity, where only a cell above no empty one gets the 2048.
  DOLINE_INLINE void add_upright(int turn, const std::int8_t* ratings, const std::int8_t* empty) {
    top_ = Shorts(0);
    for (std::int64_t cell = 0; cell < cells_; ++cell) {
      const std::int64_t below = cell + fall_ < cells_ ? cell + fall_ : off_board;
      const Shorts landing = (load_shorts(empty + cell * vec_bytes) & ~load_shorts(empty + below * vec_bytes)) << 11;
      ratings_[cell] = ((load_shorts(ratings + cell * vec_bytes) << 8) >> 8) + (turn == 0 ? landing : ratings_[cell]);
      top_ = xsimd::max(top_, ratings_[cell]);
    }
  }

  DOLINE_INLINE void choose_cells(const PositionCode* positions, int count) {
    Vec worse[4];
    for (std::int64_t part = 0; part < 4; ++part) {
      Shorts bits(0);
#pragma GCC unroll 4
      for (std::int64_t cell = 16 * part + 16 < cells_ ? 16 * part + 16 : cells_; cell-- > 16 * part;)
        bits = bits + bits - ((ratings_[cell] - top_) >> 15);
      worse[part] = bits_as<Vec>(bits);
    }
    transpose(worse);
    std::uint64_t boards[games];
    for (int i = 0; i < 4; ++i) store_vec(boards + i * vec_words, worse[i]);
    for (int game = 0; game < count; ++game) *positions[game].best = ~boards[game] & *positions[game].empty;
  }

  const std::uint16_t* const sources_;
  const std::int64_t cells_;
  const std::int64_t fall_;  ///< From a cell to the one below it, if there is gravity.
  Shorts top_;
  Shorts ratings_[64];
  alignas(64) std::int8_t memory_[rater_places * (off_board + 1) * vec_bytes];
};

/// Up to `LaneRating::games` positions. It gives no `ratings`.
[[gnu::noinline]] inline void rate_in_lanes(const BoardCode& board, const RaterCode& player,
                                            const PositionCode* positions, int count) {
  LaneRating(board).run(player, positions, count);
}

}  // namespace doline::DOLINE_ISA
