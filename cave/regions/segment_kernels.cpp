// Compiled once per instruction set.
#include "cave/regions/segment_kernels.hpp"

#include "cave/regions/region_kernels.hpp"
#include "cave/regions/run_bits_kernel.hpp"

namespace doline::DOLINE_ISA {
namespace {

/// A word's segments are taken so many at a time, rather than stopping at a count that the CPU cannot predict.
constexpr int segments_at_once = 6;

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

/// For each byte of a word and each of its values: the number of its ones, the sum of their places in the word, and the
/// sum of the places' squares. The three lie in one number, with room to add those of two whole words.
struct ByteSums {
  static constexpr int places_shift = 8;
  static constexpr int squares_shift = 24;

  consteval ByteSums() {
    for (std::uint64_t place = 0; place < 64; ++place) {
      for (std::uint64_t value = 0; value < 256; ++value)
        of[place / 8][value] +=
            (value >> place % 8 & 1) * (1 + (place << places_shift) + (place * place << squares_shift));
    }
  }

  std::uint64_t of[8][256]{};
};

constexpr ByteSums byte_sums;

/// Adds the cells of a word in row y, and of the word below it. Their first column is x.
DOLINE_INLINE void add_words(Region& region, std::uint64_t upper, std::uint64_t lower, std::uint64_t x,
                             std::uint64_t y) {
  std::uint64_t packed = 0;
#pragma GCC unroll 8
  for (int byte = 0; byte < 8; ++byte)
    packed += byte_sums.of[byte][upper >> 8 * byte & 0xff] + byte_sums.of[byte][lower >> 8 * byte & 0xff];
  const std::uint64_t cells = packed & 0xff;
  const std::uint64_t places = packed >> ByteSums::places_shift & 0xffff;
  const std::uint64_t below = ones_in(lower);
  region.size += static_cast<std::int64_t>(cells);
  region.sum_x += cells * x + places;
  region.sum_y += cells * y + below;
  region.sum_of_squares +=
      (cells * x + 2 * places) * x + (packed >> ByteSums::squares_shift) + (cells * y + 2 * below) * y + below;
}

/// A word of the table, which only moves on.
struct WordCursor {
  std::int64_t word = 0;
  std::int64_t row_start = 0;
  std::uint64_t y = 0;

  DOLINE_INLINE void advance(std::int64_t stride) {
    if (++word - row_start < stride) return;
    row_start = word;
    y += 2;
  }
  [[nodiscard]] DOLINE_INLINE std::uint64_t x() const { return 64 * static_cast<std::uint64_t>(word - row_start); }
};

/// Adds the segment with that number among those that start in the cursor's word. It ends where the next one starts.
DOLINE_INLINE void add_segment(const SegmentTable& table, WordCursor at, std::uint32_t number, Region& region) {
  std::uint64_t starts = without_lowest(table.starts[at.word], number);
  std::uint64_t columns = starts | -starts;
  for (starts &= starts - 1;; starts = table.starts[at.word], columns = ~std::uint64_t{0}) {
    columns &= up_to_lowest(starts, false);
    const std::uint64_t upper = table.upper[at.word] & columns;
    const std::uint64_t lower = table.lower[at.word] & columns;
    add_words(region, upper, lower, at.x(), at.y);
    if ((upper | lower) >> 63 == 0) return;
    at.advance(table.stride);
  }
}

/// One component often has nearly all segments. It gets what the others leave of the sums over all cells.
void sum_regions(const SegmentTable& given, const std::uint32_t* components, Region* regions, std::uint32_t count) {
  const SegmentTable table = given;
  const std::uint32_t segments = table.before[table.words - 1] + ones_in(table.starts[table.words - 1]);
  if (segments == 0) return;
  const std::uint32_t usual = likely_largest(components, segments);
  WordCursor at;
  for_each_other(components, segments, usual, [&](std::uint32_t segment) {
    while (at.word + 1 < table.words && table.before[at.word + 1] <= segment) at.advance(table.stride);
    add_segment(table, at, segment - table.before[at.word], regions[components[segment]]);
  });

  Region rest;
  for (at = {}; at.word < table.words; at.advance(table.stride))
    add_words(rest, table.upper[at.word], table.lower[at.word], at.x(), at.y);
  for (std::uint32_t i = 0; i < count; ++i) {
    rest.size -= regions[i].size;
    rest.sum_x -= regions[i].sum_x;
    rest.sum_y -= regions[i].sum_y;
    rest.sum_of_squares -= regions[i].sum_of_squares;
  }
  regions[usual] = rest;
}

constexpr SegmentKernels segment_kernels{Isa::DOLINE_ISA, find_segments, join_segments, sum_regions};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::SegmentKernels& doline::compiled_kernels<doline::SegmentKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::segment_kernels;
}
