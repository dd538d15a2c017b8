#include "evolve/kind/instruction_form.hpp"

#include <algorithm>
#include <bit>

#include "kernels/base/refuse.hpp"
#include "kernels/random/mix.hpp"

namespace doline {

const Form& form_of(std::span<const Form> forms, Op op) {
  const auto form = std::ranges::find(forms, op, &Form::op);
  if (form == forms.end()) refuse("this kind of program has no instruction number {}", static_cast<int>(op));
  return *form;
}

int operand(const Instruction& instruction, char letter) {
  switch (letter) {
    case 'a': return instruction.a;
    case 'b':
    case 'p': return instruction.b;
    case 'c': return instruction.c;
    case 'x': return instruction.dx;
    case 'y': return instruction.dy;
    default: return instruction.k;
  }
}

void set_operand(Instruction& instruction, char letter, int value) {
  switch (letter) {
    case 'a': instruction.a = static_cast<std::uint8_t>(value); break;
    case 'b':
    case 'p': instruction.b = static_cast<std::uint8_t>(value); break;
    case 'c': instruction.c = static_cast<std::uint8_t>(value); break;
    case 'x': instruction.dx = static_cast<std::int8_t>(value); break;
    case 'y': instruction.dy = static_cast<std::int8_t>(value); break;
    default: instruction.k = static_cast<std::int16_t>(value);
  }
}

bool is_jump(Op op) { return op >= Op::jeq && op <= Op::jmp; }

std::uint64_t fingerprint(const Program& program) {
  std::uint64_t sum = 0;
  for (std::uint64_t i = 0; const Instruction& instruction : program.code) {
    sum += draw(std::bit_cast<std::uint64_t>(instruction), i++);
  }
  return sum;
}

std::vector<std::string> plane_names() { return {"mine", "theirs", "empty", "owner"}; }

std::string instruction_text(std::span<const Form> forms, const Instruction& instruction) {
  const Form& form = form_of(forms, instruction.op);
  std::string text(form.name);
  for (const char letter : form.operands) {
    const int value = operand(instruction, letter);
    text +=
        letter == 'p' ? " " + plane_names().at(instruction.b) : fmt::format(" {}{}", letter <= 'c' ? "r" : "", value);
  }
  return text;
}

}  // namespace doline
