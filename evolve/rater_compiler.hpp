// From a rater's instructions to the steps that the kernel runs.
#pragma once

#include <vector>

#include "evolve/game_kernels.hpp"
#include "evolve/program.hpp"

namespace doline {

struct CompiledRater {
  std::vector<RaterStep> steps{};
  int rating_row = zero_row;
  int rating_turn = 0;
};

/// Drops dead instructions and copies, joins a `look` to the `add` that uses it, and computes once what all four turns
/// share.
[[nodiscard]] CompiledRater compile_rater(const Program& rater);

[[nodiscard]] constexpr int offset_number(int dx, int dy) {
  return (dy + max_offset) * (2 * max_offset + 1) + dx + max_offset;
}

}  // namespace doline
