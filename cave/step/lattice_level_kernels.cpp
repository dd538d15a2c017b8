// Compiled once per instruction set.
#include "cave/step/lattice_level_kernels.hpp"

#include "kernels/exec/simd.hpp"

namespace doline::DOLINE_ISA {
namespace {

/// A cell's next level is the first fill at which the rule makes it wall. Each cell finds that by bisection, a digit at
/// a time.
template <class Level>
void step_level_row(const LevelRowJob& given) {
  using Levels [[gnu::vector_size(vec_bytes)]] = Level;
  const LevelRowJob job = given;
  const auto load = [](const std::uint8_t* from) __attribute__((always_inline)) {
    Levels levels;
    std::memcpy(&levels, from, vec_bytes);
    return levels;
  };
  const Levels needed_by_wall = Levels{} + static_cast<Level>(job.d);
  const Levels needed_by_floor = Levels{} + static_cast<Level>(job.b + 1);
  for (std::int64_t at = 0; at < job.bytes; at += vec_bytes) {
    const std::uint8_t* const cells = job.cells + at;
    Levels next{};
    for (int digit = job.digits - 1; digit >= 0; --digit) {
      const auto bit = static_cast<Level>(Level{1} << digit);
      const Levels fill = next + static_cast<Level>(bit - 1);
      Levels walls{};
#pragma GCC unroll 2
      for (int i = 0; i < job.count; ++i) walls = load(cells + job.neighbours[i]) <= fill ? walls + 1 : walls;
      next = walls >= (load(cells) <= fill ? needed_by_wall : needed_by_floor) ? next : next + bit;
    }
    std::memcpy(job.target + at, &next, vec_bytes);
  }
}

constexpr LatticeLevelKernels lattice_level_kernels{
    Isa::DOLINE_ISA, {step_level_row<std::uint8_t>, step_level_row<std::uint16_t>, step_level_row<std::uint32_t>}};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::LatticeLevelKernels& doline::compiled_kernels<doline::LatticeLevelKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::lattice_level_kernels;
}
