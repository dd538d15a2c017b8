// Random programs, and random changes to them. Nothing here knows of lines, points or winning.
#pragma once

#include "evolve/options.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

[[nodiscard]] Program random_program(Kind kind, const ClassicRules& rules, int max_length, Stream& random);

/// One or more edits: an instruction is inserted, deleted or redrawn, or an operand is changed. Jumps keep their
/// targets. A rater's edits fall mostly on code that affects its rating.
void mutate(Program& program, const MutationOptions& options, Stream& random);

/// Puts a slice of the donor into the program, in place of a slice of its own or between two instructions.
void cross(Program& program, const Program& donor, const MutationOptions& options, Stream& random);

}  // namespace doline
