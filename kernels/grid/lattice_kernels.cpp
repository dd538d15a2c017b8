// Compiled once per instruction set. A vector is consecutive cells of a row, and a number is a vector for each digit.
#include "kernels/grid/lattice_kernels.hpp"

#include "kernels/grid/circuits.hpp"

namespace doline::DOLINE_ISA {
namespace {

template <int digits>
struct Number {
  Vec digit[digits];
};

template <int digits>
DOLINE_INLINE Vec apply_rule(const RuleLimits& rule, Number<digits> total, Vec cell) {
  const auto for_cell = [&](const std::uint64_t(&both)[2]) __attribute__((always_inline)) {
    return choose(cell, splat(both[1]), splat(both[0]));
  };
  Vec next = for_cell(rule.start);
  for (int limit = 0; limit < rule.count; ++limit) {
    Vec carry = total.digit[0] & for_cell(rule.addends[limit][0]);
#pragma GCC unroll 11
    for (int k = 1; k < digits; ++k) carry = majority(carry, total.digit[k], for_cell(rule.addends[limit][k]));
    next = next ^ carry;
  }
  return next;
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

  /// Each cell and the two beside it.
  [[nodiscard]] DOLINE_INLINE Sum sum(const std::uint64_t* row) const {
    Vec own = cells(row);
    Vec west = (own << 1) | (load_vec(row + word_ - 1) >> 63);
    Vec east = (own >> 1) | (load_vec(row + word_ + 1) << 63);
    if (word_ == 0) west = choose(first_cell_, wraps_ ? splat(row[last_word_] >> last_bit_) : outside_, west);
    if (has_last_) east = choose(last_cell_, wraps_ ? splat(row[0] << last_bit_) : outside_, east);
    return add(west, east, own);
  }

  DOLINE_INLINE void store(std::uint64_t* row, Vec next) const {
    if (!has_last_) return store_vec(row + word_, next);
    store_first(row + word_, next & inside_, static_cast<int>(8 * (last_word_ - word_ + 1)));
  }

 private:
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
  return {{total.bit[0], total.bit[1], total.bit[2], total.bit[3]}};
}

/// Up to 27.
DOLINE_INLINE Number<5> cube_sum(Number<4> a, Number<4> b, Number<4> c) {
  Sum ones = add(a.digit[0], b.digit[0], c.digit[0]);
  Sum twos = add(a.digit[1], b.digit[1], c.digit[1]);
  Sum fours = add(a.digit[2], b.digit[2], c.digit[2]);
  Sum eights = add(a.digit[3], b.digit[3], c.digit[3]);
  Sum all_fours = add(ones.high & twos.low, twos.high, fours.low);
  Sum all_eights = add(all_fours.high, fours.high, eights.low);
  return {{ones.low, ones.high ^ twos.low, all_fours.low, all_eights.low, all_eights.high | eights.high}};
}

/// It sums along one axis at a time. A row's sum serves three rows, and a square's sum three slices.
void step_cubes(const VolumeJob& job) {
  const Area box = job.box;
  const RuleLimits& rule = *job.rule;
  const std::int64_t stride = job.stride;
  Number<4> squares[2][VolumeJob::most_words / vec_words * VolumeJob::most_rows];  // Of the last two slices.
  for (std::int64_t z = -1; z <= box.size.depth; ++z) {
    const SliceRows rows(job, box.corner.z + z);
    Number<4>* older = squares[z & 1];
    const Number<4>* newer = squares[~z & 1];
    for (std::int64_t word = box.corner.x; word < box.corner.x + box.size.width; word += vec_words) {
      const Columns columns(job, word);
      std::int64_t behind = ((box.corner.z + z - 1) * job.size.height + box.corner.y) * stride;
      Sum above = columns.sum(rows.row[0]);
      Sum here = columns.sum(rows.row[1]);
      for (std::int64_t y = 0; y < box.size.height; ++y, ++older, ++newer, behind += stride) {
        Sum below = columns.sum(rows.row[y + 2]);
        Number<4> square = square_sum(above, here, below);
        if (z > 0)
          columns.store(job.target + behind,
                        apply_rule(rule, cube_sum(*older, *newer, square), columns.cells(job.source + behind)));
        *older = square;
        above = here;
        here = below;
      }
    }
  }
}

void step_faces(const VolumeJob& job) {
  const Area box = job.box;
  for (std::int64_t z = box.corner.z; z < box.corner.z + box.size.depth; ++z) {
    const SliceRows behind(job, z - 1);
    const SliceRows own(job, z);
    const SliceRows ahead(job, z + 1);
    for (std::int64_t word = box.corner.x; word < box.corner.x + box.size.width; word += vec_words) {
      const Columns columns(job, word);
      std::uint64_t* target = job.target + (z * job.size.height + box.corner.y) * job.stride;
      for (std::int64_t y = 1; y <= box.size.height; ++y, target += job.stride) {
        Sum across = columns.sum(own.row[y]);
        Sum more = add(columns.cells(own.row[y - 1]), columns.cells(own.row[y + 1]), columns.cells(behind.row[y]));
        Sum ones = add(columns.cells(ahead.row[y]), across.low, more.low);
        Sum twos = add(ones.high, across.high, more.high);
        columns.store(target,
                      apply_rule(*job.rule, Number<3>{{ones.low, twos.low, twos.high}}, columns.cells(own.row[y])));
      }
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

/// The count runs down each column. From row to row, it gains the 2 radius + 1 cells of the neighbourhood's lower rim
/// and loses as many above it. To lose a cell is to gain its opposite, and then to take 1.
template <int digits>
void step_wide_counting(const WideJob& given) {
  const WideJob job = given;
  const std::int64_t stride = job.source_stride;
  Number<digits> less_rim;
  for (int k = 0; k < digits; ++k) less_rim.digit[k] = splat_bit(static_cast<std::uint64_t>(-2 * job.radius - 1), k);
  for (std::int64_t word = 0; word < job.words; word += vec_words) {
    const auto bytes = static_cast<int>(8 * (job.words - word < vec_words ? job.words - word : vec_words));
    Number<digits> total;
    for (Vec& digit : total.digit) digit = splat(0);
    for (std::int64_t y = -2 * std::int64_t{job.radius}; y < job.rows; ++y) {
      const std::uint64_t* const own = job.source + y * stride + word;
      const std::uint64_t* gained = own + job.radius * stride;
      const std::uint64_t* lost = own - (job.radius + 1) * stride;
      carry_into<0>(total, ~load_vec(lost));
      Vec carry = load_vec(gained);
#pragma GCC unroll 11
      for (int k = 0; k < digits; ++k) {
        Sum sum = add(total.digit[k], less_rim.digit[k], carry);
        total.digit[k] = sum.low;
        carry = sum.high;
      }
      for (int dx = 1; dx <= job.radius; ++dx) {
        gained -= job.diamond ? stride : 0;
        lost += job.diamond ? stride : 0;
        const auto west = [&](const std::uint64_t* row) __attribute__((always_inline)) {
          return (load_vec(row) << dx) | (load_vec(row - 1) >> (64 - dx));
        };
        const auto east = [&](const std::uint64_t* row) __attribute__((always_inline)) {
          return (load_vec(row) >> dx) | (load_vec(row + 1) << (64 - dx));
        };
        Sum first = add(total.digit[0], west(gained), east(gained));
        Sum second = add(first.low, ~west(lost), ~east(lost));
        Sum twos = add(total.digit[1], first.high, second.high);
        total.digit[0] = second.low;
        total.digit[1] = twos.low;
        carry_into<2>(total, twos.high);
      }
      if (y >= 0)
        store_first(job.target + y * job.target_stride + word, apply_rule(*job.rule, total, load_vec(own)), bytes);
    }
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
