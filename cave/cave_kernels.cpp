// Compiled once per instruction set. The loops over runs gain from its bit-counting instructions.
#include "cave/cave_kernels.hpp"

#include "cave/batch_kernel.hpp"

namespace doline::DOLINE_ISA {
namespace {

std::int64_t find_edges(const std::uint64_t* row, std::int64_t words, std::uint32_t* columns) {
  std::uint32_t* next = columns;
  std::uint64_t carry = 0;
  for (std::int64_t i = 0; i < words; ++i) {
    std::uint64_t edges = row[i] ^ (row[i] << 1 | carry);
    carry = row[i] >> 63;
    std::uint32_t* out = next;
    next += __builtin_popcountll(edges);
    // Too many are written rather than stopping at a count that the CPU cannot predict.
    do {
#pragma GCC unroll 14
      for (int k = 0; k < 14; ++k, edges &= edges - 1) {
        *out++ = static_cast<std::uint32_t>(64 * i + __builtin_ctzll(edges | std::uint64_t{1} << 63));
      }
    } while (edges != 0);
  }
  return next - columns;
}

// Two runs that touch do so first at a column where one of them begins. Counting the beginnings up to there numbers
// both.
//
//      above     . # # # . . # # . . #
//      below     # # . # # # # . . # .
//      contacts    ^   ^     ^       ^      the last only if corners count
void link_rows(const LinkJob& job) {
  std::uint32_t* const parents = job.parents;
  const std::uint64_t corners = job.diagonal ? ~std::uint64_t{0} : 0;
  std::uint32_t run_above = job.first_above - 1;
  std::uint32_t run_below = job.first_below - 1;
  std::uint64_t carry_above = 0;
  std::uint64_t carry_below = 0;
  for (std::int64_t i = 0; i < job.words; ++i) {
    const std::uint64_t above = job.above[i];
    const std::uint64_t below = job.below[i];
    const std::uint64_t above_left = above << 1 | carry_above;
    const std::uint64_t below_left = below << 1 | carry_below;
    const std::uint64_t begins_above = above & ~above_left;
    const std::uint64_t begins_below = below & ~below_left;
    std::uint64_t contacts =
        (begins_above & (below | (below_left & corners))) | (begins_below & (above | (above_left & corners)));
    for (; contacts != 0; contacts &= contacts - 1) {
      const std::uint64_t so_far = contacts ^ (contacts - 1);
      unite(parents, run_above + static_cast<std::uint32_t>(__builtin_popcountll(begins_above & so_far)),
            run_below + static_cast<std::uint32_t>(__builtin_popcountll(begins_below & so_far)));
    }
    run_above += static_cast<std::uint32_t>(__builtin_popcountll(begins_above));
    run_below += static_cast<std::uint32_t>(__builtin_popcountll(begins_below));
    carry_above = above >> 63;
    carry_below = below >> 63;
  }
}

constexpr CaveKernels cave_kernels{Isa::DOLINE_ISA, step_batch, find_edges, link_rows};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::CaveKernels& doline::compiled_kernels<doline::CaveKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::cave_kernels;
}
