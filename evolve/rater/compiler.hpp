// From a rater's instructions to the steps that the kernel runs.
#pragma once

#include <vector>

#include "evolve/kind/instruction_form.hpp"
#include "evolve/rater/rater_code.hpp"

namespace doline {

struct CompiledRater {
  std::vector<RaterStep> steps{};
  int shared_steps = 0;
  int rating_place = zero_place;
  unsigned fixed_places_read = 0;
};

/// Drops dead instructions and copies, makes each `look` and `shift` part of the operands that use it, and computes
/// once what all four turns share. With `gravity` there are two turns: as written, and mirrored from left to right.
[[nodiscard]] CompiledRater compile_rater(const Program& rater, bool gravity);

}  // namespace doline
