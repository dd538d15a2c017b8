// Compiled once per instruction set. The loops over runs gain from its bit-counting instructions.
#include "cave/regions/region_kernels.hpp"

#include "kernels/exec/simd.hpp"

namespace doline::DOLINE_ISA {
namespace {

std::int64_t find_edges(const std::uint64_t* row, std::int64_t width, std::uint64_t flip, EdgeWord* words) {
  std::uint64_t before = 0;
  std::uint64_t carry = 0;
  const auto add_word = [&](std::uint64_t cells) {
    const std::uint64_t edges = cells ^ (cells << 1 | carry);
    *words++ = {edges, before};
    before += static_cast<std::uint64_t>(__builtin_popcountll(edges));
    carry = cells >> 63;
  };
  for (std::int64_t i = 0; i < width / 64; ++i) add_word(row[i] ^ flip);
  add_word(width % 64 == 0 ? 0 : (row[width / 64] ^ flip) & ((std::uint64_t{1} << (width % 64)) - 1));
  add_word(0);
  return static_cast<std::int64_t>(before);
}

void list_edges(const EdgeWord* words, std::int64_t count, std::uint32_t* columns) {
  for (std::int64_t i = 0; i < count; ++i) {
    std::uint64_t edges = words[i].edges;
    std::uint32_t* out = columns + words[i].before;
    // Too many are written rather than stopping at a count that the CPU cannot predict.
    do {
#pragma GCC unroll 14
      for (int k = 0; k < 14; ++k, edges &= edges - 1) {
#ifdef __BMI__
        *out++ = static_cast<std::uint32_t>(64 * i) + static_cast<std::uint32_t>(_tzcnt_u64(edges));
#else
        *out++ = static_cast<std::uint32_t>(64 * i + __builtin_ctzll(edges | std::uint64_t{1} << 63));
#endif
      }
    } while (edges != 0);
  }
}

DOLINE_INLINE std::uint32_t edges_left_of(const EdgeWord* words, std::uint32_t column) {
  const EdgeWord word = words[column / 64];
  const std::uint64_t left = word.edges & ((std::uint64_t{1} << (column % 64)) - 1);
  return static_cast<std::uint32_t>(word.before) + static_cast<std::uint32_t>(__builtin_popcountll(left));
}

// Counting the edges above that lie left of a run's two ends numbers the runs that it touches.
//
//      above     . # # # . . # # . . #       runs 0, 1 and 2
//      below     . . . # # # # . . . .       1 edge up to its first cell, 3 up to its last: runs 0 up to 2
//
// Most runs touch one or none, and take its label or a new one without a branch. The others are noted, and joined
// afterwards.
std::uint32_t adopt_runs(const AdoptJob& given) {
  const AdoptJob job = given;
  std::uint32_t nodes = job.nodes;
  for (std::uint64_t start = 0; start < job.runs_below; start += 64) {
    std::uint32_t firsts[64];
    std::uint32_t ends[64];
    std::uint64_t bridges = 0;
    const std::uint32_t older = nodes;
    std::uint32_t* const labels = job.labels_below + start;
    const std::uint32_t* edges = job.below + 2 * start;
    const std::uint64_t count = job.runs_below - start < 64 ? job.runs_below - start : 64;
    for (std::uint64_t i = 0; i < count; ++i) {
      const std::uint32_t first = firsts[i] = edges_left_of(job.above, edges[2 * i] + 1 - job.overhang.left) / 2;
      const std::uint32_t end = ends[i] = (edges_left_of(job.above, edges[2 * i + 1] + job.overhang.right) + 1) / 2;
      const std::uint32_t touches = -static_cast<std::uint32_t>(first < end);
      labels[i] = nodes ^ ((nodes ^ job.labels_above[first]) & touches);
      nodes += touches + 1;
      bridges |= static_cast<std::uint64_t>(first + 1 < end) << i;
    }
    for (std::uint32_t node = older; node < older + count; ++node) {
      job.parents[node] = node;
      job.sizes[node] = 0;
    }
    for (std::uint64_t i = 0; i < count; ++i) job.sizes[labels[i]] += edges[2 * i + 1] - edges[2 * i];
    for (; bridges != 0; bridges &= bridges - 1) {
      const int i = __builtin_ctzll(bridges);
      for (std::uint32_t other = firsts[i] + 1; other < ends[i]; ++other)
        labels[i] = unite(job.parents, labels[i], job.labels_above[other]);
    }
  }
  return nodes;
}

// Most runs touch one or none, or are already joined to the first and the last that they touch. The others are noted
// without a branch.
void link_runs(const AdoptJob& given) {
  const AdoptJob job = given;
  const auto near_root = [&](std::uint32_t node) { return job.parents[job.parents[node]]; };
  for (std::uint64_t start = 0; start < job.runs_below; start += 64) {
    std::uint32_t firsts[64];
    std::uint32_t ends[64];
    std::uint64_t apart = 0;
    std::uint32_t* const labels = job.labels_below + start;
    const std::uint32_t* edges = job.below + 2 * start;
    const std::uint64_t count = job.runs_below - start < 64 ? job.runs_below - start : 64;
    for (std::uint64_t i = 0; i < count; ++i) {
      const std::uint32_t first = firsts[i] = edges_left_of(job.above, edges[2 * i] + 1 - job.overhang.left) / 2;
      const std::uint32_t end = ends[i] = (edges_left_of(job.above, edges[2 * i + 1] + job.overhang.right) + 1) / 2;
      const std::uint32_t own = labels[i] = near_root(labels[i]);
      const std::uint32_t touches = -static_cast<std::uint32_t>(first < end);
      const std::uint32_t differs = (near_root(job.labels_above[first & touches]) ^ own) |
                                    (near_root(job.labels_above[(end - 1) & touches]) ^ own) |
                                    static_cast<std::uint32_t>(first + 2 < end);
      apart |= static_cast<std::uint64_t>((differs & touches) != 0) << i;
    }
    for (; apart != 0; apart &= apart - 1) {
      const int i = __builtin_ctzll(apart);
      for (std::uint32_t other = firsts[i]; other < ends[i]; ++other)
        labels[i] = unite(job.parents, labels[i], job.labels_above[other]);
    }
  }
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

constexpr RegionKernels region_kernels{Isa::DOLINE_ISA, find_edges, list_edges, adopt_runs, link_runs, compare_rows};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::RegionKernels& doline::compiled_kernels<doline::RegionKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::region_kernels;
}
