// What any instruction set has: instructions with a name and operands.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "evolve/program_data.hpp"

namespace doline {

/// How an instruction is written. Its operands are letters: a, b and c are registers, k is a constant, l a jump's
/// target, p a plane, and x and y an offset.
struct Form {
  Op op;
  std::string_view name;
  std::string_view operands;
};

/// Throws InputError if the instruction is not among them.
[[nodiscard]] const Form& form_of(std::span<const Form> forms, Op op);

[[nodiscard]] int operand(const Instruction& instruction, char letter);
void set_operand(Instruction& instruction, char letter, int value);
[[nodiscard]] bool is_jump(Op op);

/// In the order of `Plane`.
[[nodiscard]] std::vector<std::string> plane_names();

[[nodiscard]] std::string instruction_text(std::span<const Form> forms, const Instruction& instruction);

/// A hash of the instructions.
[[nodiscard]] std::uint64_t fingerprint(const Program& program);

}  // namespace doline
