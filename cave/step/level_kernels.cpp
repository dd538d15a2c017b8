// A step on levels picks one of each cell's neighbours by rank, with networks of min and max:
//
//     next = min(N[B + 1], max(self, N[D]))        N[k] is the k-th lowest of the 8 neighbours
#include "cave/step/level_kernels.hpp"

#include "cave/step/level_noise_kernel.hpp"

namespace doline::DOLINE_ISA {
namespace {

/// A vector of levels.
template <class Level>
struct Levels {
#if defined(DOLINE_SCALAR) || (defined(__SSE2__) && !defined(__AVX2__))
  // One cell at a time would be far slower than bits, and so is xsimd 8's min for SSE2. The compiler does better.
  using Batch [[gnu::vector_size(16)]] = Level;
  Batch all;

  DOLINE_INLINE static Levels read(const std::uint8_t* from) {
    Levels levels;
    std::memcpy(&levels.all, from, sizeof(Batch));
    return levels;
  }
  DOLINE_INLINE void write(std::uint8_t* to) const { std::memcpy(to, &all, sizeof(Batch)); }
  DOLINE_INLINE friend Levels lower(Levels a, Levels b) { return {a.all < b.all ? a.all : b.all}; }
  DOLINE_INLINE friend Levels higher(Levels a, Levels b) { return {a.all < b.all ? b.all : a.all}; }
#else
  using Batch = xsimd::batch<Level, Arch>;
  Batch all;

  DOLINE_INLINE static Levels read(const std::uint8_t* from) { return {bits_as<Batch>(load_vec(from))}; }
  DOLINE_INLINE void write(std::uint8_t* to) const { store_vec(to, bits_as<Vec>(all)); }
  DOLINE_INLINE friend Levels lower(Levels a, Levels b) { return {xsimd::min(a.all, b.all)}; }
  DOLINE_INLINE friend Levels higher(Levels a, Levels b) { return {xsimd::max(a.all, b.all)}; }
#endif

  DOLINE_INLINE friend void put_in_order(Levels& a, Levels& b) {
    Levels least = lower(a, b);
    b = higher(a, b);
    a = least;
  }
};

/// Three cells of a row in order, and the one that was in the middle.
template <class Level>
struct Triple {
  Levels<Level> low, middle, high, self;

  DOLINE_INLINE static Triple around(const std::uint8_t* at) {
    Levels<Level> self = Levels<Level>::read(at);
    Triple row{Levels<Level>::read(at - sizeof(Level)), self, Levels<Level>::read(at + sizeof(Level)), self};
    put_in_order(row.low, row.high);
    put_in_order(row.low, row.middle);
    put_in_order(row.middle, row.high);
    return row;
  }
};

/// The six cells of two rows in order. The results of both rows use it.
template <class Level>
struct Six {
  Levels<Level> at[6];

  DOLINE_INLINE static Six of(Triple<Level> a, Triple<Level> b) {
    Six six{{a.low, b.low, a.middle, b.middle, a.high, b.high}};
    put_in_order(six.at[0], six.at[1]);
    put_in_order(six.at[2], six.at[3]);
    put_in_order(six.at[4], six.at[5]);
    put_in_order(six.at[1], six.at[4]);
    put_in_order(six.at[1], six.at[2]);
    put_in_order(six.at[3], six.at[4]);
    return six;
  }

  /// The k-th lowest, from 1, of these and a third row: the best of the ways to take k from the two lists.
  template <int k>
  [[nodiscard]] DOLINE_INLINE Levels<Level> rank(Triple<Level> row) const {
    static_assert(k >= 3 && k <= 7);
    Levels<Level> best = lower(higher(row.low, at[k - 2]), higher(row.middle, at[k - 3]));
    if constexpr (k <= 6) best = lower(best, at[k - 1]);
    if constexpr (k == 3) return lower(best, row.high);
    if constexpr (k > 3) return lower(best, higher(row.high, at[k - 4]));
  }
};

/// Calls `work(offset, rows)` for columns of one vector, a few rows high so that their neighbours are in the L1 cache.
template <class Level, class Work>
DOLINE_INLINE void for_each_column(const LevelRows& rows, Work work) {
  constexpr std::int64_t height = 32;
  const std::int64_t bytes = rows.width * static_cast<std::int64_t>(sizeof(Level));
  for (std::int64_t top = 0; top < rows.count; top += height) {
    for (std::int64_t x = 0; x < bytes; x += sizeof(Levels<Level>))
      work(top * rows.stride + x, rows.count - top < height ? rows.count - top : height);
  }
}

/// For D <= B the step is `min(S[B + 1], max(self, S[D + 1]))` over all nine cells, whose sorted rows can be shared.
template <class Level, int d, int b>
[[gnu::noinline, gnu::flatten]] void step_by_rows(const LevelRows rows, std::uint8_t* const target) {
  const std::int64_t stride = rows.stride;
  for_each_column<Level>(
      rows, [&](std::int64_t at, std::int64_t count) __attribute__((always_inline)) {
        Triple<Level> above = Triple<Level>::around(rows.first + at - stride);
        Triple<Level> upper = Triple<Level>::around(rows.first + at);
        for (; count > 0; count -= 2, at += 2 * stride) {
          Triple<Level> under = Triple<Level>::around(rows.first + at + stride);
          Triple<Level> below = Triple<Level>::around(rows.first + at + 2 * stride);
          Six<Level> six = Six<Level>::of(upper, under);
          const auto next = [&](Levels<Level> self, Triple<Level> third) __attribute__((always_inline)) {
            Levels<Level> born = six.template rank<b + 1>(third);
            return d == b ? born : lower(born, higher(self, six.template rank<d + 1>(third)));
          };
          next(upper.self, above).write(target + at);
          next(under.self, below).write(target + at + stride);
          above = under;
          upper = below;
        }
      });
}

/// Any monotone rule: all eight neighbours are sorted, by the smallest network, and two are looked up.
template <class Level>
[[gnu::noinline, gnu::flatten]] void step_by_sorting(const LevelRows rows, std::uint8_t* const target, int d, int b) {
  constexpr int network[19][2] = {{0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}, {0, 1}, {2, 3},
                                  {4, 5}, {6, 7}, {2, 4}, {3, 5}, {1, 4}, {3, 6}, {1, 2}, {3, 4}, {5, 6}};
  constexpr std::int64_t cell = sizeof(Level);
  const std::int64_t stride = rows.stride;
  const std::int64_t ring[8] = {-stride - cell, -stride,       cell - stride, -cell,
                                cell,           stride - cell, stride,        stride + cell};
  alignas(64) std::uint8_t ranked[10][sizeof(Levels<Level>)];
  std::memset(ranked[0], 0, sizeof(ranked[0]));
  std::memset(ranked[9], 0xff, sizeof(ranked[9]));
  for_each_column<Level>(
      rows, [&](std::int64_t at, std::int64_t count) __attribute__((always_inline)) {
        for (; count > 0; --count, at += stride) {
          Levels<Level> near[8];
#pragma GCC unroll 8
          for (int i = 0; i < 8; ++i) near[i] = Levels<Level>::read(rows.first + at + ring[i]);
#pragma GCC unroll 19
          for (const auto& pair : network) put_in_order(near[pair[0]], near[pair[1]]);
#pragma GCC unroll 8
          for (int i = 0; i < 8; ++i) near[i].write(ranked[i + 1]);
          Levels<Level> kept = higher(Levels<Level>::read(rows.first + at), Levels<Level>::read(ranked[d]));
          lower(Levels<Level>::read(ranked[b + 1]), kept).write(target + at);
        }
      });
}

template <class Level>
void step_levels(const LevelRows& from, std::uint8_t* to, int d, int b) {
  if (d == 3 && b == 4) return step_by_rows<Level, 3, 4>(from, to);
  if (d == 2 && b == 4) return step_by_rows<Level, 2, 4>(from, to);
  if (d == 3 && b == 6) return step_by_rows<Level, 3, 6>(from, to);
  if (d == 5 && b == 6) return step_by_rows<Level, 5, 6>(from, to);
  if (d == 4 && b == 4) return step_by_rows<Level, 4, 4>(from, to);
  step_by_sorting<Level>(from, to, d, b);
}

template <class Level>
void count_singly(const LevelRows& rows, const LevelCounts& counts) {
  std::uint32_t* const tables = counts.scratch;
  std::memset(tables, 0, sizeof(*tables) * level_tables * counts.levels);
  const std::int64_t width = rows.width;
  for (std::int64_t y = 0; y < rows.count; ++y) {
    const auto* levels = reinterpret_cast<const Level*>(rows.first + y * rows.stride);
    std::int64_t x = 0;
    for (; x + level_tables <= width; x += level_tables) {
#pragma GCC unroll 8
      for (int i = 0; i < level_tables; ++i) ++(tables + i)[level_tables * std::size_t{levels[x + i]}];
    }
    for (; x < width; ++x) ++tables[level_tables * std::size_t{levels[x]}];
  }
  for (std::size_t level = 0; level < counts.levels; ++level) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < level_tables; ++i) sum += tables[level_tables * level + i];
    counts.cells[level] += sum;
  }
}

/// Counting is bound by its stores, so this counts each cell with the one below it. The rows are even in number.
inline void count_in_pairs(const LevelRows& rows, const LevelCounts& counts) {
  constexpr std::int64_t piece = 256;
  std::uint32_t* const pairs = counts.scratch;
  const std::size_t levels = counts.levels;
  std::memset(pairs, 0, sizeof(*pairs) * levels * levels);
  for (std::int64_t y = 0; y < rows.count; y += 2) {
    for (std::int64_t x = 0; x < rows.width; x += piece) {
      const std::uint8_t* upper = rows.first + y * rows.stride + x;
      const std::uint8_t* under = upper + rows.stride;
      const std::int64_t count = rows.width - x < piece ? rows.width - x : piece;
      std::uint16_t numbers[piece];
      for (std::int64_t i = 0; i < count; ++i)
        numbers[i] = static_cast<std::uint16_t>(upper[i] * static_cast<std::uint16_t>(levels) + under[i]);
      // Neighbours are often alike, so they are taken far apart.
      const std::int64_t part = count / 16;
      for (std::int64_t i = 0; i < part; ++i) {
#pragma GCC unroll 16
        for (std::int64_t k = 0; k < 16; ++k) ++pairs[numbers[i + k * part]];
      }
      for (std::int64_t i = 16 * part; i < count; ++i) ++pairs[numbers[i]];
    }
  }
  std::uint32_t* __restrict const cells = counts.cells;
  for (std::size_t upper = 0; upper < levels; ++upper) {
    std::uint32_t sum = 0;
    for (std::size_t under = 0; under < levels; ++under) {
      sum += pairs[upper * levels + under];
      cells[under] += pairs[upper * levels + under];
    }
    cells[upper] += sum;
  }
}

template <class Level>
void count_levels(const LevelRows& rows, const LevelCounts& counts) {
  const bool in_pairs = sizeof(Level) == 1 && counts.levels <= most_paired_levels &&
                        static_cast<std::size_t>(rows.width * rows.count) >= 2 * counts.levels * counts.levels;
  const std::int64_t paired = in_pairs ? rows.count / 2 * 2 : 0;
  if (paired > 0) count_in_pairs({rows.first, rows.stride, rows.width, paired}, counts);
  if (paired < rows.count)
    count_singly<Level>({rows.first + paired * rows.stride, rows.stride, rows.width, rows.count - paired}, counts);
}

/// The low bit of each of 64 bytes, which are all ones or all zeros.
DOLINE_INLINE std::uint64_t gather_marks(const std::uint8_t* marks) {
  std::uint64_t word = 0;
#ifdef __AVX2__
  for (int i = 0; i < 64; i += 32) {
    const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(marks + i));
    word |= std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes))} << i;
  }
#else
  constexpr std::uint64_t gather_bits = 0x0102040810204080;  // Takes the low bit of each byte to the top byte.
  for (int i = 0; i < 64; i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, marks + i, 8);
    word |= (eight & 0x0101010101010101) * gather_bits >> 56 << i;
  }
#endif
  return word;
}

template <class Level>
void mark_levels(const LevelRows& given, std::uint32_t least, std::uint64_t* words, std::int64_t stride) {
  const LevelRows rows = given;
  for (std::int64_t y = 0; y < rows.count; ++y) {
    for (std::int64_t x = 0; x < rows.width; x += 64) {
      // The last word of a row may look into the next row, or the spare ones.
      const auto* levels = reinterpret_cast<const Level*>(rows.first + y * rows.stride) + x;
      std::uint8_t marks[64];
      for (int i = 0; i < 64; ++i) marks[i] = levels[i] >= static_cast<Level>(least) ? 0xff : 0;
      const std::uint64_t word = gather_marks(marks);
      words[y * stride + x / 64] = rows.width - x < 64 ? word & ((std::uint64_t{1} << (rows.width - x)) - 1) : word;
    }
  }
}

template <class Level>
void compare_levels(const LevelRows& rows, std::uint8_t* bytes, std::int64_t stride) {
  const std::int64_t width = rows.width;
  for (std::int64_t y = 0; y < rows.count; ++y) {
    const auto* __restrict above = reinterpret_cast<const Level*>(rows.first + (y - 1) * rows.stride);
    const auto* __restrict here = reinterpret_cast<const Level*>(rows.first + y * rows.stride);
    const auto* __restrict below = reinterpret_cast<const Level*>(rows.first + (y + 1) * rows.stride);
    std::uint8_t* __restrict target = bytes + y * stride;
    for (std::int64_t x = 0; x < width; ++x) {
      const Level own = here[x];
      const auto bit = [](bool set, int number) { return static_cast<std::uint8_t>(set ? 1 << number : 0); };
      target[x] =
          static_cast<std::uint8_t>(bit(above[x] <= own, 0) | bit(above[x + 1] <= own, 1) | bit(here[x + 1] < own, 2) |
                                    bit(below[x + 1] < own, 3) | bit(below[x] < own, 4) | bit(below[x - 1] < own, 5) |
                                    bit(here[x - 1] <= own, 6) | bit(above[x - 1] <= own, 7));
    }
  }
}

template <class Level>
constexpr LevelCode level_code{draw_levels<Level>, step_levels<Level>, count_levels<Level>, mark_levels<Level>,
                               compare_levels<Level>};

constexpr LevelKernels level_kernels{Isa::DOLINE_ISA,
                                     {level_code<std::uint8_t>, level_code<std::uint16_t>, level_code<std::uint32_t>}};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::LevelKernels& doline::compiled_kernels<doline::LevelKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::level_kernels;
}
