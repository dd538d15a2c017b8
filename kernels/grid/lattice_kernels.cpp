// Compiled once per instruction set. A vector is consecutive cells of a row, and a number is a vector for each digit.
#include "kernels/grid/lattice_kernels.hpp"

#include "kernels/grid/circuits.hpp"

namespace doline::DOLINE_ISA {
namespace {

/// It starts as 0. It is copied by digits, since g++ 12 would go through memory in halves of a vector.
template <int digits>
struct Number {
  Vec digit[digits];

  DOLINE_INLINE Number() {
#pragma GCC unroll 11
    for (int k = 0; k < digits; ++k) digit[k] = splat(0);
  }
  template <class... More>
  DOLINE_INLINE Number(Vec lowest, More... more) : digit{lowest, more...} {}
  DOLINE_INLINE Number(const Number& other) { *this = other; }
  DOLINE_INLINE Number& operator=(const Number& other) {  // NOLINT(bugprone-unhandled-self-assignment): harmless.
#pragma GCC unroll 11
    for (int k = 0; k < digits; ++k) digit[k] = other.digit[k];
    return *this;
  }
};

/// The counts of a few rows of one vector's columns. The rule is applied to them together, so that finding the
/// cheapest operation for each digit of a limit is worth its while.
template <int digits>
class Batch {
 public:
  static constexpr int rows = 8;

  DOLINE_INLINE void set_total(std::int64_t row, Number<digits> total) {
#pragma GCC unroll 11
    for (int k = 0; k < digits; ++k) digits_[k][row] = total.digit[k];
  }

  DOLINE_INLINE void set_cells(std::int64_t row, Vec cells) { cells_[row] = cells; }

  /// Calls `store(row, cells)` for the first `count` rows.
  template <class Store>
  DOLINE_INLINE void apply(const RuleLimits& rule, std::int64_t count, Store store) const {
    Vec next[rows];
    by_cell(next, rule.start);
    for (int limit = 0; limit < rule.count; ++limit) {
      Vec carry[rows];
      by_cell(carry, rule.carries[limit]);
#pragma GCC unroll 11
      for (int k = 0; k < digits; ++k) add_digit(carry, digits_[k], rule.addends[limit][k]);
      each([&](int row) { next[row] = next[row] ^ carry[row]; });
    }
    if (count == rows) return each([&](int row) { store(row, next[row]); });
    for (std::int64_t row = 0; row < count; ++row) store(row, next[row]);
  }

 private:
  template <class Work>
  DOLINE_INLINE static void each(Work work) {
#pragma GCC unroll 8
    for (int row = 0; row < rows; ++row) work(row);
  }

  DOLINE_INLINE void by_cell(Vec (&result)[rows], std::uint64_t entry) const {
    Vec for_floor = splat_bit(entry, 0);
    if (entry == 0 || entry == 3) return each([&](int row) { result[row] = for_floor; });
    each([&](int row) { result[row] = for_floor ^ cells_[row]; });
  }

  DOLINE_INLINE void add_digit(Vec (&carry)[rows], const Vec (&digit)[rows], int addend) const {
    if (addend == 0) return each([&](int row) { carry[row] = carry[row] & digit[row]; });
    if (addend == 3) return each([&](int row) { carry[row] = carry[row] | digit[row]; });
    Vec flip = splat_bit(static_cast<std::uint64_t>(addend), 0);
    each([&](int row) { carry[row] = majority(cells_[row] ^ flip, carry[row], digit[row]); });
  }

  Vec digits_[digits][rows]{};
  Vec cells_[rows]{};
};

/// Steps `count` rows. `put(place, y)` gives the batch the count of row y, and `store(y, cells)` takes a result.
template <int digits, class Put, class Store>
DOLINE_INLINE void in_batches(Batch<digits>& batch, const RuleLimits& rule, std::int64_t count, Put put, Store store) {
  for (std::int64_t top = 0; top < count; top += batch.rows) {
    const std::int64_t rows = count - top < batch.rows ? count - top : batch.rows;
    for (std::int64_t row = 0; row < rows; ++row) put(row, top + row);
    batch.apply(rule, rows, [&](std::int64_t row, Vec cells) { store(top + row, cells); });
  }
}

/// One vector's columns of a grid in three dimensions.
class Columns {
 public:
  DOLINE_INLINE Columns(const VolumeJob& job, std::int64_t word)
      : word_(word),
        slice_words_(job.size.height * job.stride),
        last_word_((job.size.width - 1) / 64),
        last_bit_(static_cast<int>((job.size.width - 1) % 64)),
        has_last_(last_word_ < word + vec_words),
        wraps_(job.wraps),
        outside_(splat(job.outside[0])) {
    std::uint64_t first[vec_words] = {word == 0 ? 1U : 0U};
    std::uint64_t last[vec_words] = {};
    std::uint64_t inside[vec_words];
    for (int i = 0; i < vec_words; ++i) inside[i] = ~std::uint64_t{0} >> (word + i == last_word_ ? 63 - last_bit_ : 0);
    if (has_last_) last[last_word_ - word] = std::uint64_t{1} << last_bit_;
    first_cell_ = load_vec(first);
    last_cell_ = load_vec(last);
    inside_ = load_vec(inside);
  }

  [[nodiscard]] DOLINE_INLINE Vec cells(const std::uint64_t* row) const { return load_vec(row + word_); }

  /// For each row, the sum of each cell and the two beside it.
  DOLINE_INLINE void sum_rows(const std::uint64_t* const* rows, std::int64_t count, Sum* sums) const {
    if (word_ > 0 && !has_last_) return sum_rows<false, false, false>(rows, count, sums);
    if (wraps_) return sum_rows<true, true, true>(rows, count, sums);
    if (word_ > 0) return sum_rows<false, true, false>(rows, count, sums);
    return has_last_ ? sum_rows<true, true, false>(rows, count, sums) : sum_rows<true, false, false>(rows, count, sums);
  }

  DOLINE_INLINE void store(std::uint64_t* row, Vec next) const {
    __builtin_prefetch(row + word_ + slice_words_, 1);
    if (last_word_ >= word_ + vec_words - 1) return store_vec(row + word_, next & inside_);
    store_first(row + word_, next & inside_, static_cast<int>(8 * (last_word_ - word_ + 1)));
  }

 private:
  template <bool has_first, bool has_last, bool wraps>
  DOLINE_INLINE void sum_rows(const std::uint64_t* const* rows, std::int64_t count, Sum* sums) const {
#pragma GCC unroll 2
    for (std::int64_t y = 0; y < count; ++y) {
      const std::uint64_t* const row = rows[y];
      __builtin_prefetch(row + word_ + slice_words_);
      Vec own = cells(row);
      Vec west = (own << 1) | (load_vec(row + word_ - 1) >> 63);
      Vec east = (own >> 1) | (load_vec(row + word_ + 1) << 63);
      if (has_first)
        west = (west & ~first_cell_) | ((wraps ? splat(row[last_word_] >> last_bit_) : outside_) & first_cell_);
      if (has_last) east = (east & ~last_cell_) | ((wraps ? splat(row[0] << last_bit_) : outside_) & last_cell_);
      sums[y] = add(west, east, own);
    }
  }

  std::int64_t word_;
  std::int64_t slice_words_;  ///< The next slice is too far off for the CPU to fetch it by itself.
  std::int64_t last_word_;
  int last_bit_;
  bool has_last_;
  bool wraps_;
  Vec outside_;
  Vec first_cell_;
  Vec last_cell_;
  Vec inside_;
};

/// The rows of the box in one slice, with one more above and below. The last is repeated, for an odd height.
struct SliceRows {
  const std::uint64_t* row[VolumeJob::most_rows + 3];

  DOLINE_INLINE SliceRows(const VolumeJob& job, std::int64_t z) {
    const auto place = [&](std::int64_t at, std::int64_t side) {
      return at >= 0 && at < side ? at : !job.wraps ? -1 : at < 0 ? side - 1 : 0;
    };
    const std::int64_t slice = place(z, job.size.depth);
    const auto row_at = [&](std::int64_t i) {
      const std::int64_t y = place(job.box.corner.y + i - 1, job.size.height);
      return slice < 0 || y < 0 ? job.outside : job.source + (slice * job.size.height + y) * job.stride;
    };
    const std::int64_t height = job.box.size.height;
    const std::int64_t stride = slice < 0 ? 0 : job.stride;
    row[0] = row_at(0);
    const std::uint64_t* next = row_at(1);
    for (std::int64_t i = 1; i <= height; ++i, next += stride) row[i] = next;
    row[height + 2] = row[height + 1] = row_at(height + 1);
  }
};

/// Up to 9.
DOLINE_INLINE Number<4> square_sum(Sum above, Sum here, Sum below) {
  Digits total = digits(count(above, here, below, splat(0)));
  return {total.bit[0], total.bit[1], total.bit[2], total.bit[3]};
}

/// The sum must fit five digits.
template <int digits>
DOLINE_INLINE Number<5> plus(Number<digits> a, Number<4> b) {
  Number<5> total;
  total.digit[0] = a.digit[0] ^ b.digit[0];
  Vec carry = a.digit[0] & b.digit[0];
#pragma GCC unroll 3
  for (int k = 1; k < 4; ++k) {
    Sum sum = add(carry, a.digit[k], b.digit[k]);
    total.digit[k] = sum.low;
    carry = sum.high;
  }
  if constexpr (digits == 5) carry = carry | a.digit[4];
  total.digit[4] = carry;
  return total;
}

/// It sums along one axis at a time: a row's sum serves three slices, and a square's sum three rows. Two rows share the
/// sum of their own two squares.
[[gnu::flatten]] void step_cubes(const VolumeJob& job) {
  constexpr std::int64_t column_rows = VolumeJob::most_rows + 2;
  const Area box = job.box;
  const std::int64_t stride = job.stride;
  const std::int64_t even_height = box.size.height + box.size.height % 2;
  Sum sums[VolumeJob::most_words / vec_words][3][column_rows];  // Of the last three slices.
  Batch<5> batch;
  for (std::int64_t z = -1; z <= box.size.depth; ++z) {
    const SliceRows rows(job, box.corner.z + z);
    const std::int64_t behind = ((box.corner.z + z - 1) * job.size.height + box.corner.y) * stride;
    for (std::int64_t word = 0; word < box.size.width; word += vec_words) {
      Columns columns(job, box.corner.x + word);
      auto& slices = sums[word / vec_words];
      columns.sum_rows(rows.row, even_height + 2, slices[(z + 1) % 3]);
      if (z <= 0) continue;
      const auto square_at = [&](std::int64_t y) { return square_sum(slices[0][y], slices[1][y], slices[2][y]); };
      Number<4> above = square_at(0);
      Number<4> first = square_at(1);
      for (std::int64_t top = 0; top < box.size.height; top += batch.rows) {
        const std::int64_t count = box.size.height - top < batch.rows ? box.size.height - top : batch.rows;
        for (std::int64_t row = 0; row < count; row += 2) {
          Number<4> second = square_at(top + row + 2);
          Number<5> both = plus(first, second);
          batch.set_total(row, plus(both, above));
          above = second;
          first = square_at(top + row + 3);
          batch.set_total(row + 1, plus(both, first));
        }
        const std::uint64_t* const source = job.source + behind + top * stride;
        std::uint64_t* const target = job.target + behind + top * stride;
#pragma GCC unroll 8
        for (std::int64_t row = 0; row < count; ++row) batch.set_cells(row, columns.cells(source + row * stride));
        batch.apply(*job.rule, count, [&](std::int64_t row, Vec next) { columns.store(target + row * stride, next); });
      }
    }
  }
}

[[gnu::flatten]] void step_faces(const VolumeJob& job) {
  const Area box = job.box;
  const std::int64_t stride = job.stride;
  Batch<3> batch;
  for (std::int64_t z = box.corner.z; z < box.corner.z + box.size.depth; ++z) {
    const SliceRows behind(job, z - 1);
    const SliceRows own(job, z);
    const SliceRows ahead(job, z + 1);
    std::uint64_t* const target = job.target + (z * job.size.height + box.corner.y) * stride;
    for (std::int64_t word = box.corner.x; word < box.corner.x + box.size.width; word += vec_words) {
      Columns columns(job, word);
      Sum across[VolumeJob::most_rows];
      columns.sum_rows(own.row + 1, box.size.height, across);
      const auto put = [&](std::int64_t place, std::int64_t y) {
        Sum more = add(columns.cells(own.row[y]), columns.cells(own.row[y + 2]), columns.cells(behind.row[y + 1]));
        Sum ones = add(columns.cells(ahead.row[y + 1]), across[y].low, more.low);
        Sum twos = add(ones.high, across[y].high, more.high);
        batch.set_total(place, {ones.low, twos.low, twos.high});
        batch.set_cells(place, columns.cells(own.row[y + 1]));
      };
      in_batches(batch, *job.rule, box.size.height, put,
                 [&](std::int64_t y, Vec next) { columns.store(target + y * stride, next); });
    }
  }
}

void step_volume(const VolumeJob& job) { job.faces_only ? step_faces(job) : step_cubes(job); }

/// Adds a vector of ones to a digit, and drops any overflow.
template <int first, int digits>
DOLINE_INLINE void carry_into(Number<digits>& number, Vec carry) {
#pragma GCC unroll 11
  for (int k = first; k < digits; ++k) {
    number.digit[k] = number.digit[k] ^ carry;
    carry = ~number.digit[k] & carry;
  }
}

/// The sum of 2 `radius` + 1 cells: that at `middle`, and one in each column to its left and right. Each lies `slope`
/// words from the row of the one before.
template <int digits>
DOLINE_INLINE Number<digits> rim_sum(const std::uint64_t* middle, std::int64_t slope, int radius) {
  Number<digits> sum{};
  sum.digit[0] = load_vec(middle);
  const auto add_two_at = [&](int dx) {
    const std::uint64_t* const row = middle + dx * slope;
    Vec own = load_vec(row);
    Sum ones = add(sum.digit[0], (own << dx) | (load_vec(row - 1) >> (64 - dx)),
                   (own >> dx) | (load_vec(row + 1) << (64 - dx)));
    sum.digit[0] = ones.low;
    return ones.high;
  };
  if (radius % 2 != 0) sum.digit[1] = add_two_at(radius);
  for (int dx = 1; dx < radius; dx += 2) {
    Vec first = add_two_at(dx);
    Sum twos = add(sum.digit[1], first, add_two_at(dx + 1));
    sum.digit[1] = twos.low;
    carry_into<2>(sum, twos.high);
  }
  return sum;
}

template <int digits, int fewer>
DOLINE_INLINE void add_difference(Number<digits>& total, Number<fewer> gained, Number<fewer> lost) {
  Vec borrow = splat(0);
  Vec carry = splat(0);
#pragma GCC unroll 11
  for (int k = 0; k < digits; ++k) {
    Vec digit = borrow;  // Above the rims' digits, the difference has only its sign.
    if (k < fewer) {
      digit = parity(borrow, gained.digit[k], lost.digit[k]);
      borrow = choose(gained.digit[k] ^ lost.digit[k], lost.digit[k], borrow);
    }
    Sum sum = add(carry, total.digit[k], digit);
    total.digit[k] = sum.low;
    carry = sum.high;
  }
}

/// The count runs down each column. From row to row it gains the neighbourhood's lower rim, and loses the rim above it.
/// A square loses what it gained 2 `radius` + 1 rows before.
template <int digits>
[[gnu::flatten]] void step_wide_counting(const WideJob& given) {
  constexpr int rim_digits = digits / 2 + 1;
  constexpr std::int64_t remembered = 64;
  const WideJob job = given;
  const std::int64_t stride = job.source_stride;
  const std::int64_t side = 2 * job.radius + 1;
  Number<rim_digits> gains[remembered];
  Batch<digits> batch;
  for (std::int64_t word = 0; word < job.words; word += vec_words) {
    const auto bytes = static_cast<int>(8 * (job.words - word < vec_words ? job.words - word : vec_words));
    Number<digits> total{};
    for (std::int64_t y = 1; y <= side; ++y) gains[y] = {};
    const auto move_to = [&](std::int64_t y) {
      const std::uint64_t* const own = job.source + y * stride + word;
      Number<rim_digits> gained = rim_sum<rim_digits>(own + job.radius * stride, job.diamond ? -stride : 0, job.radius);
      gains[(y + 2 * side) & (remembered - 1)] = gained;
      add_difference(total, gained,
                     job.diamond ? rim_sum<rim_digits>(own - (job.radius + 1) * stride, stride, job.radius)
                                 : gains[(y + side) & (remembered - 1)]);
      return load_vec(own);
    };
    for (std::int64_t y = 1 - side; y < 0; ++y) move_to(y);
    const auto put = [&](std::int64_t place, std::int64_t y) {
      Vec cell = move_to(y);
      batch.set_total(place, total);
      batch.set_cells(place, cell);
    };
    in_batches(batch, *job.rule, job.rows, put,
               [&](std::int64_t y, Vec next) { store_first(job.target + y * job.target_stride + word, next, bytes); });
  }
}

void step_wide(const WideJob& job) {
  switch (job.rule->digits) {
    case 5: return step_wide_counting<5>(job);
    case 7: return step_wide_counting<7>(job);
    case 9: return step_wide_counting<9>(job);
    default: return step_wide_counting<11>(job);
  }
}

constexpr LatticeKernels lattice_kernels{Isa::DOLINE_ISA, step_volume, step_wide};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::LatticeKernels& doline::compiled_kernels<doline::LatticeKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::lattice_kernels;
}
