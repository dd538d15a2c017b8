#include "evolve/program.hpp"

#include <bit>

#include "evolve/play/kinds.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/mix.hpp"

namespace doline {

std::span<const Form> forms_of(Kind kind) { return program_kind_of(kind).forms; }

const Form& form_of(Kind kind, Op op) {
  for (const Form& form : forms_of(kind)) {
    if (form.op == op) return form;
  }
  refuse("a {} program has no instruction number {}", to_string(kind), static_cast<int>(op));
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

Program without_dead_code(const Program& program) {
  Program live = program_kind_of(program.kind).without_dead_code(program);
  live.game = program.game;
  return live;
}

}  // namespace doline
