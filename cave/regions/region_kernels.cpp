// Compiled once per instruction set. The loops over runs gain from its bit-counting instructions.
#include "cave/regions/region_kernels.hpp"

#include "cave/regions/run_bits_kernel.hpp"

namespace doline::DOLINE_ISA {
namespace {

void count_runs(const std::uint64_t* cells, std::int64_t words, std::uint32_t* before) {
  std::uint32_t runs = 0;
  for (std::int64_t i = 0; i < words; ++i) {
    before[i] = runs;
    runs += ones_in(starts_at(cells + i));
  }
  before[words] = runs;
}

/// Joins the runs of two rows at marked columns. A word's marks are noted without a branch, since few words have any.
/// The flags tell for each row whether a mark is at the run's cell, or just to the right of it.
template <bool at_own, bool at_other>
class Joiner {
 public:
  Joiner(RunTable table, std::int64_t back) : table_(table), back_(back) {}

  DOLINE_INLINE void note(std::int64_t word, std::uint64_t marks, std::size_t& count) {
    words_[count] = word;
    marks_[count] = marks;
    count += marks != 0 ? 1 : 0;
  }

  void join(std::size_t count) const {
    const auto [cells, before, parents] = table_;
    for (std::size_t n = 0; n < count; ++n) {
      const std::int64_t own = words_[n];
      const std::int64_t other = own - back_;
      for (std::uint64_t marks = marks_[n]; marks != 0; marks &= marks - 1) {
        unite(parents, before[own] + ones_in(starts_at(cells + own) & up_to_lowest(marks, at_own)) - 1,
              before[other] + ones_in(starts_at(cells + other) & up_to_lowest(marks, at_other)) - 1);
      }
    }
  }

  /// Joins at `marks_of(word)` for each word in turn.
  template <class Marks>
  DOLINE_INLINE void for_words(RowPairs rows, Marks marks_of) {
    for (std::int64_t word = rows.first; word < rows.end;) {
      std::size_t count = 0;
      for (const std::int64_t end = rows.end - word < most ? rows.end : word + most; word < end; ++word)
        note(word, marks_of(word), count);
      join(count);
    }
  }

 private:
  static constexpr std::int64_t most = 256;

  RunTable table_;
  std::int64_t back_;
  std::int64_t words_[most];
  std::uint64_t marks_[most];
};

// A run takes the parent of the first that it overlaps, and is joined to any others. Adding a run's first bit to it
// carries up to its first overlap.
//
//      other      . # # # . . # # . . #
//      own        . . # # # # # . . # #
//      overlaps   . . # . . . # . . . #
//      firsts     . . # . . . . . . . #
void adopt_runs(RunTable table, RowPairs rows) {
  const std::uint64_t* const cells = table.cells;
  std::uint32_t* const spare = table.parents - 1;
  std::uint64_t carry = 0;
  Joiner<true, true>(table, rows.back).for_words(rows, [&](std::int64_t word) {
    const std::int64_t other = word - rows.back;
    const std::uint64_t own_starts = starts_at(cells + word);
    const std::uint64_t other_starts = starts_at(cells + other);
    const std::uint64_t overlaps = cells[word] & cells[other] & (own_starts | other_starts);
    const std::uint64_t sum = add_carrying(cells[word] ^ overlaps, own_starts, carry);
    const std::uint64_t own_before = table.before[word];
    const std::uint32_t* const other_parents = spare + table.before[other];
    std::uint64_t firsts = overlaps & sum;
    // Too many are written, to the spare entry, rather than stopping at a count that the CPU cannot predict.
    do {
#pragma GCC unroll 8
      for (int k = 0; k < 6; ++k, firsts &= firsts - 1) {
        const std::uint64_t so_far = firsts ^ (firsts - 1);
        const std::uint64_t runs = own_before + ones_in(own_starts & so_far);
        spare[runs & -static_cast<std::uint64_t>(firsts != 0)] = other_parents[ones_in(other_starts & so_far)];
      }
    } while (firsts != 0);
    return overlaps & ~sum;
  });
}

/// An overlap needs no join if the witnesses overlap anywhere along it. Adding those cells to it carries beyond its
/// end.
void join_sides(RunTable table, RowPairs rows, std::int64_t witness) {
  const auto overlap_at = [&](std::int64_t word) { return table.cells[word] & table.cells[word - rows.back]; };
  const std::uint64_t heeded = witness == 0 ? 0 : ~std::uint64_t{0};
  std::uint64_t carry = 0;
  std::uint64_t previous = 0;
  Joiner<false, false>(table, rows.back).for_words(rows, [&](std::int64_t word) {
    const std::uint64_t both = overlap_at(word);
    const std::uint64_t ends = ~both & to_left(both, previous);
    previous = both;
    return ends & ~add_carrying(both, both & overlap_at(word - witness) & heeded, carry);
  });
}

/// Two cells need no join if any cell between them is set, since each is joined to that.
template <bool straight>
void join_corners_of(RunTable table, RowPairs rows, Corners corners) {
  const std::uint64_t* const cells = table.cells;
  const auto join_at = [&](auto& joiner, std::int64_t word, std::uint64_t marks) {
    std::size_t count = 0;
    joiner.note(word, marks, count);
    joiner.join(count);
  };
  Joiner<true, false> leftwards(table, rows.back);
  Joiner<false, true> rightwards(table, rows.back);
  Joiner<true, true> across(table, rows.back);
  std::uint64_t last_own = 0;
  std::uint64_t last_other = 0;
  for (std::int64_t word = rows.first; word < rows.end; ++word) {
    const std::uint64_t between = straight ? cells[word - corners.between[0]] | cells[word - corners.between[1]] : 0;
    const std::uint64_t own = cells[word] & ~between;
    const std::uint64_t other = cells[word - rows.back] & ~between;
    const std::uint64_t left = own & ~other & to_left(other & ~own, last_other);
    const std::uint64_t right = other & ~own & to_left(own & ~other, last_own);
    last_own = own & ~other;
    last_other = other & ~own;
    if ((left | right | (straight ? own & other : 0)) == 0) continue;
    if (corners.left) join_at(leftwards, word, left);
    if (corners.right) join_at(rightwards, word, right);
    if (straight) join_at(across, word, own & other);
  }
}

void join_corners(RunTable table, RowPairs rows, const Corners& corners) {
  (corners.straight ? join_corners_of<true> : join_corners_of<false>)(table, rows, corners);
}

std::uint32_t number_components(std::uint32_t* parents, std::uint32_t runs) {
  std::uint32_t components = 0;
  for (std::uint32_t run = 0; run < runs; ++run) {
    // A parent comes first, and so has its component's number already.
    const std::uint32_t parent = parents[run];
    const std::uint32_t known = parents[parent];
    const std::uint32_t is_root = -static_cast<std::uint32_t>(parent == run);
    parents[run] = known ^ ((known ^ components) & is_root);
    components -= is_root;
  }
  return components;
}

/// Of a word's run with that number, counted from 0.
DOLINE_INLINE std::int64_t length_of_run(const std::uint64_t* word, std::uint32_t number) {
  const std::uint64_t starts = without_lowest(starts_at(word), number);
  std::int64_t length = -__builtin_ctzll(starts);
  std::uint64_t gaps = ~*word & (starts | -starts);
  for (; gaps == 0; gaps = ~*++word) length += 64;
  return length + __builtin_ctzll(gaps);
}

/// One component often has nearly all runs. It gets the cells that the others leave.
void add_sizes(RunTable table, std::int64_t words, std::int64_t* sizes) {
  const std::uint64_t* const cells = table.cells;
  const std::uint32_t* const before = table.before;
  const std::uint32_t* const components = table.parents;
  const std::uint32_t runs = before[words];
  if (runs == 0) return;
  const std::uint32_t usual = likely_largest(components, runs);
  std::int64_t left = 0;
  for (std::int64_t word = 0; word < words; ++word) left += ones_in(cells[word]);
  std::int64_t word = 0;
  for_each_other(components, runs, usual, [&](std::uint32_t run) {
    while (before[word + 1] <= run) ++word;
    const std::int64_t length = length_of_run(cells + word, run - before[word]);
    sizes[components[run]] += length;
    left -= length;
  });
  sizes[usual] += left;
}

template <bool either>
RowCounts compare(const std::uint64_t* above, const std::uint64_t* row, std::int64_t words) {
  RowCounts counts{};
  std::uint64_t own_carry = 0;
  std::uint64_t joint_carry = 0;
  for (std::int64_t i = 0; i < words; ++i) {
    const std::uint64_t joint = either ? above[i] | row[i] : above[i] & row[i];
    counts.runs += __builtin_popcountll(row[i] & ~(2 * row[i] + own_carry));
    counts.joint_runs += __builtin_popcountll(joint & ~(2 * joint + joint_carry));
    counts.differences += __builtin_popcountll(above[i] ^ row[i]);
    own_carry = row[i] >> 63;
    joint_carry = joint >> 63;
  }
  return counts;
}

RowCounts compare_rows(const std::uint64_t* above, const std::uint64_t* row, std::int64_t words, bool either) {
  return (either ? compare<true> : compare<false>)(above, row, words);
}

constexpr RegionKernels region_kernels{Isa::DOLINE_ISA, count_runs,        adopt_runs, join_sides,
                                       join_corners,    number_components, add_sizes,  compare_rows};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::RegionKernels& doline::compiled_kernels<doline::RegionKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::region_kernels;
}
