// Compiled once per instruction set.
#include "cave/regions/segment_kernels.hpp"

#include "cave/regions/region_kernels.hpp"
#include "cave/regions/run_bits_kernel.hpp"

namespace doline::DOLINE_ISA {
namespace {

/// A word's segments are taken so many at a time, rather than stopping at a count that the CPU cannot predict.
constexpr int segments_at_once = 6;
static_assert(segments_at_once < spare_segments);

/// The words that are joined together.
constexpr std::int64_t piece = 256;

DOLINE_INLINE std::uint64_t left_at(const std::uint64_t* word) { return to_left(word[0], word[-1]); }

std::uint32_t find_segments(const SegmentTable& table) {
  const auto [upper, lower, starts, before, words, stride, diagonal] = table;
  for (std::int64_t i = 0; i < words; ++i) {
    const std::uint64_t either = upper[i] | lower[i];
    const std::uint64_t joined_left = diagonal ? left_at(upper + i) | left_at(lower + i)
                                               : (upper[i] & left_at(upper + i)) | (lower[i] & left_at(lower + i));
    starts[i] = either & ~joined_left;
  }
  std::uint32_t segments = 0;
  for (std::int64_t i = 0; i < words; ++i) {
    before[i] = segments;
    segments += ones_in(starts[i]);
  }
  return segments;
}

/// Marks a column for each place where a segment touches one of the pair above.
DOLINE_INLINE void mark_contacts(const SegmentTable& table, std::int64_t first, std::int64_t count,
                                 std::uint64_t* __restrict contacts) {
  const std::uint64_t* const own = table.upper + first;
  const std::uint64_t* const other = table.lower + first - table.stride;
  const std::uint64_t* const own_starts = table.starts + first;
  const std::uint64_t* const other_starts = own_starts - table.stride;
  for (std::int64_t i = 0; i < count; ++i) {
    const std::uint64_t straight = own[i] & other[i];
    const std::uint64_t touching =
        table.diagonal ? (own[i] | left_at(own + i)) & (other[i] | left_at(other + i)) : straight;
    // A contact that goes on from the column before needs no mark, unless a segment starts here.
    const std::uint64_t known = touching << 1 | (own[i - 1] & other[i - 1]) >> 63;
    contacts[i] = touching & (~known | own_starts[i] | other_starts[i]);
  }
}

/// Joins at the contacts of the listed words. Each round takes one contact from each word, and most turn out to lie
/// between segments with one parent. So no branch depends on a word's count, and few contacts need a search for roots.
DOLINE_INLINE void join_contacts(const SegmentTable& table, std::int64_t first, std::uint64_t* contacts,
                                 std::uint32_t* words, std::size_t count, std::uint32_t* parents) {
  while (count > 0) {
    std::uint32_t pairs[piece][2];
    std::size_t apart = 0;
    std::size_t kept = 0;
    for (std::size_t n = 0; n < count; ++n) {
      const std::uint32_t i = words[n];
      const std::uint64_t marks = contacts[i];
      const auto parent_in = [&](std::int64_t word) {
        return parents[table.before[word] + ones_in(table.starts[word] & up_to_lowest(marks, true)) - 1];
      };
      const std::uint32_t own = parents[parent_in(first + i)];
      const std::uint32_t other = parents[parent_in(first + i - table.stride)];
      pairs[apart][0] = own;
      pairs[apart][1] = other;
      apart += own != other ? 1 : 0;
      words[kept] = i;
      kept += (contacts[i] = marks & (marks - 1)) != 0 ? 1 : 0;
    }
    for (std::size_t n = 0; n < apart; ++n) unite(parents, pairs[n][0], pairs[n][1]);
    count = kept;
  }
}

// A segment takes the parent of the first that it touches, and is joined to any others. Adding its start to the columns
// without a contact carries up to the first with one, or to the column before the next start.
void join_segments(const SegmentTable& given, std::uint32_t* parents) {
  const SegmentTable table = given;
  std::uint32_t* const spare = parents - 1;
  std::uint64_t carry = 0;
  for (std::int64_t first = table.stride; first < table.words; first += piece) {
    const std::int64_t count = table.words - first < piece ? table.words - first : piece;
    std::uint64_t contacts[piece];
    mark_contacts(table, first, count, contacts);
    std::uint32_t busy_words[piece];
    std::size_t busy = 0;
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t word = first + i;
      const std::uint64_t own_starts = table.starts[word];
      const std::uint64_t other_starts = table.starts[word - table.stride];
      const std::uint64_t stops = contacts[i] | own_starts >> 1;
      std::uint64_t firsts = contacts[i] & add_carrying(~stops, own_starts, carry &= ~own_starts);
      contacts[i] ^= firsts;
      busy_words[busy] = static_cast<std::uint32_t>(i);
      busy += contacts[i] != 0 ? 1 : 0;
      const std::uint64_t own_before = table.before[word];
      const std::uint32_t* const other_parents = spare + table.before[word - table.stride];
      do {
#pragma GCC unroll 8
        for (int k = 0; k < segments_at_once; ++k, firsts &= firsts - 1) {
          const std::uint64_t so_far = up_to_lowest(firsts, true);
          const std::uint64_t own = own_before + ones_in(own_starts & so_far);
          spare[own & -static_cast<std::uint64_t>(firsts != 0)] = other_parents[ones_in(other_starts & so_far)];
        }
      } while (firsts != 0);
    }
    join_contacts(table, first, contacts, busy_words, busy, parents);
  }
}

/// A segment's size is the difference between the cells before it and those before the next.
void add_segment_sizes(const SegmentTable& given, const std::uint32_t* components, std::uint32_t* cells_before,
                       std::uint32_t* counters) {
  const SegmentTable table = given;
  std::uint32_t cells = 0;
  for (std::int64_t word = 0; word < table.words; ++word) {
    const std::uint64_t upper = table.upper[word];
    const std::uint64_t lower = table.lower[word];
    std::uint64_t starts = table.starts[word];
    std::uint32_t* target = cells_before + table.before[word];
    do {
#pragma GCC unroll 8
      for (int k = 0; k < segments_at_once; ++k, starts &= starts - 1) {
        const std::uint64_t earlier = up_to_lowest(starts, false);
        *target++ = cells + ones_in(upper & earlier) + ones_in(lower & earlier);
      }
    } while (starts != 0);
    cells += ones_in(upper) + ones_in(lower);
  }
  const std::size_t segments = table.before[table.words - 1] + ones_in(table.starts[table.words - 1]);
  cells_before[segments] = cells;
  std::size_t segment = 0;
  for (; segment + size_counters <= segments; segment += size_counters) {
    // All loads come first: some CPUs let none pass a store whose address is not yet known.
    std::uint32_t* targets[size_counters];
    std::uint32_t sums[size_counters];
    for (std::size_t k = 0; k < size_counters; ++k) {
      targets[k] = counters + size_counters * std::size_t{components[segment + k]} + k;
      sums[k] = *targets[k] + cells_before[segment + k + 1] - cells_before[segment + k];
    }
    for (std::size_t k = 0; k < size_counters; ++k) *targets[k] = sums[k];
  }
  for (; segment < segments; ++segment)
    counters[size_counters * std::size_t{components[segment]}] += cells_before[segment + 1] - cells_before[segment];
}

constexpr SegmentKernels segment_kernels{Isa::DOLINE_ISA, find_segments, join_segments, add_segment_sizes};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::SegmentKernels& doline::compiled_kernels<doline::SegmentKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::segment_kernels;
}
