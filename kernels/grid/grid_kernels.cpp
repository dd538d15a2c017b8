// Compiled once per instruction set.
#include "kernels/grid/grid_kernels.hpp"

#include "kernels/grid/noise_kernel.hpp"
#include "kernels/grid/tile_kernel.hpp"

namespace doline::DOLINE_ISA {
namespace {

std::int64_t count_bits(const std::uint64_t* words, std::int64_t count) {
  std::int64_t bits = 0;
#pragma GCC unroll 4
  for (std::int64_t i = 0; i < count; ++i) bits += __builtin_popcountll(words[i]);
  return bits;
}

std::uint64_t hash_words(const std::uint64_t* words, std::int64_t count, std::uint64_t key, std::int64_t first) {
  std::uint64_t sum = 0;
  for (std::int64_t i = 0; i < count; ++i) sum += draw(words[i] ^ key, static_cast<std::uint64_t>(first + i));
  return sum;
}

constexpr GridKernels grid_kernels{Isa::DOLINE_ISA, step_tile, lay_out_pins, fill_blocks, count_bits, hash_words};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::GridKernels& doline::compiled_kernels<doline::GridKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::grid_kernels;
}
