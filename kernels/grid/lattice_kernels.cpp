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
  DOLINE_INLINE Number& operator=(const Number& other) {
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

  DOLINE_INLINE void set(std::int64_t row, Number<digits> total, Vec cell) {
#pragma GCC unroll 11
    for (int k = 0; k < digits; ++k) digits_[k][row] = total.digit[k];
    cells_[row] = cell;
  }

  /// Calls `store(row, cells)` for the first `count` rows.
  template <class Store>
  DOLINE_INLINE void apply(const RuleLimits& rule, std::int64_t count, Store store) const {
    Vec next[rows];
    Vec for_floor = splat_bit(rule.start, 0);
    Vec for_wall = splat_bit(rule.start, 1);
    each([&](int row) { next[row] = choose(cells_[row], for_wall, for_floor); });
    for (int limit = 0; limit < rule.count; ++limit) {
      Vec carry[rows];
      each([&](int row) { carry[row] = splat(0); });
#pragma GCC unroll 11
      for (int k = 0; k < digits; ++k) add_digit(carry, digits_[k], rule.addends[limit][k]);
      each([&](int row) { next[row] = next[row] ^ carry[row]; });
    }
    each([&](int row) {
      if (row < count) store(row, next[row]);
    });
  }

 private:
  template <class Work>
  DOLINE_INLINE static void each(Work work) {
#pragma GCC unroll 8
    for (int row = 0; row < rows; ++row) work(row);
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
        last_word_((job.size.width - 1) / 64),
        last_bit_(static_cast<int>((job.size.width - 1) % 64)),
        has_last_(last_word_ < word + vec_words),
        wraps_(job.wraps),
        outside_(splat(job.outside[0])) {
    std::uint64_t first[vec_words] = {1};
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
    if (word_ == 0)
      return has_last_ ? sum_rows<true, true>(rows, count, sums) : sum_rows<true, false>(rows, count, sums);
    return has_last_ ? sum_rows<false, true>(rows, count, sums) : sum_rows<false, false>(rows, count, sums);
  }

  DOLINE_INLINE void store(std::uint64_t* row, Vec next) const {
    if (!has_last_) return store_vec(row + word_, next);
    store_first(row + word_, next & inside_, static_cast<int>(8 * (last_word_ - word_ + 1)));
  }

 private:
  template <bool has_first, bool has_last>
  DOLINE_INLINE void sum_rows(const std::uint64_t* const* rows, std::int64_t count, Sum* sums) const {
    for (std::int64_t y = 0; y < count; ++y) {
      const std::uint64_t* const row = rows[y];
      Vec own = cells(row);
      Vec west = (own << 1) | (load_vec(row + word_ - 1) >> 63);
      Vec east = (own >> 1) | (load_vec(row + word_ + 1) << 63);
      if (has_first) west = choose(first_cell_, wraps_ ? splat(row[last_word_] >> last_bit_) : outside_, west);
      if (has_last) east = choose(last_cell_, wraps_ ? splat(row[0] << last_bit_) : outside_, east);
      sums[y] = add(west, east, own);
    }
  }

  std::int64_t word_;
  std::int64_t last_word_;
  int last_bit_;
  bool has_last_;
  bool wraps_;
  Vec outside_;
  Vec first_cell_;
  Vec last_cell_;
  Vec inside_;
};

/// The rows of the box in one slice, with one more above and below.
struct SliceRows {
  const std::uint64_t* row[VolumeJob::most_rows + 2];

  DOLINE_INLINE SliceRows(const VolumeJob& job, std::int64_t z) {
    const auto place = [&](std::int64_t at, std::int64_t side) {
      return at >= 0 && at < side ? at : !job.wraps ? -1 : at < 0 ? side - 1 : 0;
    };
    const std::int64_t slice = place(z, job.size.depth);
    for (std::int64_t i = 0; i < job.box.size.height + 2; ++i) {
      const std::int64_t y = place(job.box.corner.y + i - 1, job.size.height);
      row[i] = slice < 0 || y < 0 ? job.outside : job.source + (slice * job.size.height + y) * job.stride;
    }
  }
};

/// Up to 9.
DOLINE_INLINE Number<4> square_sum(Sum above, Sum here, Sum below) {
  Digits total = digits(count(above, here, below, splat(0)));
  return {total.bit[0], total.bit[1], total.bit[2], total.bit[3]};
}

/// Up to 27.
DOLINE_INLINE Number<5> cube_sum(Number<4> a, Number<4> b, Number<4> c) {
  Sum ones = add(a.digit[0], b.digit[0], c.digit[0]);
  Sum twos = add(a.digit[1], b.digit[1], c.digit[1]);
  Sum fours = add(a.digit[2], b.digit[2], c.digit[2]);
  Sum eights = add(a.digit[3], b.digit[3], c.digit[3]);
  Sum all_fours = add(ones.high & twos.low, twos.high, fours.low);
  Sum all_eights = add(all_fours.high, fours.high, eights.low);
  return {ones.low, ones.high ^ twos.low, all_fours.low, all_eights.low, all_eights.high | eights.high};
}

/// It sums along one axis at a time. A row's sum serves three rows, and a square's sum three slices.
[[gnu::flatten]] void step_cubes(const VolumeJob& job) {
  const Area box = job.box;
  const std::int64_t stride = job.stride;
  Number<4> squares[2][VolumeJob::most_words / vec_words * VolumeJob::most_rows];  // Of the last two slices.
  Batch<5> batch;
  for (std::int64_t z = -1; z <= box.size.depth; ++z) {
    const SliceRows rows(job, box.corner.z + z);
    const std::int64_t behind = ((box.corner.z + z - 1) * job.size.height + box.corner.y) * stride;
    Number<4>* older = squares[z & 1];
    const Number<4>* newer = squares[~z & 1];
    for (std::int64_t word = box.corner.x; word < box.corner.x + box.size.width; word += vec_words) {
      Columns columns(job, word);
      Sum sums[VolumeJob::most_rows + 2];
      columns.sum_rows(rows.row, box.size.height + 2, sums);
      const auto put = [&, source = job.source](std::int64_t place, std::int64_t y) {
        Number<4> square = square_sum(sums[y], sums[y + 1], sums[y + 2]);
        batch.set(place, cube_sum(older[y], newer[y], square), columns.cells(source + behind + y * stride));
        older[y] = square;
      };
      if (z > 0) {
        in_batches(batch, *job.rule, box.size.height, put, [&, target = job.target](std::int64_t y, Vec next) {
          columns.store(target + behind + y * stride, next);
        });
      } else {
        for (std::int64_t y = 0; y < box.size.height; ++y) older[y] = square_sum(sums[y], sums[y + 1], sums[y + 2]);
      }
      older += box.size.height;
      newer += box.size.height;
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
        batch.set(place, {ones.low, twos.low, twos.high}, columns.cells(own.row[y + 1]));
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
      batch.set(place, total, cell);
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
