#include "evolve/program.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/base/refuse.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/random/mix.hpp"

namespace doline {
namespace {

constexpr std::array<Form, 14> classic_forms{{
    {Op::set, "set", "ak"},
    {Op::inc, "inc", "ak"},
    {Op::add, "add", "abc"},
    {Op::sub, "sub", "abc"},
    {Op::mul, "mul", "abc"},
    {Op::div, "div", "abc"},
    {Op::mod, "mod", "abc"},
    {Op::jeq, "jeq", "abl"},
    {Op::jne, "jne", "abl"},
    {Op::jlt, "jlt", "abl"},
    {Op::jmp, "jmp", "l"},
    {Op::size, "size", "ab"},
    {Op::look, "look", "abc"},
    {Op::place, "place", "ab"},
}};

constexpr std::array<Form, 9> rater_forms{{
    {Op::set, "set", "ak"},
    {Op::add, "add", "abc"},
    {Op::sub, "sub", "abc"},
    {Op::mul, "mul", "abc"},
    {Op::min, "min", "abc"},
    {Op::max, "max", "abc"},
    {Op::look_plane, "look", "apxy"},
    {Op::shift, "shift", "abxy"},
    {Op::addshift, "addshift", "abcxy"},
}};

}  // namespace

std::span<const Form> forms_of(Kind kind) {
  if (kind == Kind::classic) return classic_forms;
  return rater_forms;
}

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

Settings settings_of(ClassicRules& rules) {
  return {
      integer_setting("origin", rules.origin, 0, 1, "A classic program's number for the first column and row"),
      choice_setting("sight", rules.sight, {"taken", "owner"},
                     "What a classic look tells: that a cell is taken, or whose it is"),
      choice_setting("illegal", rules.illegal, {"retry", "pass"},
                     "After a place on a full or missing cell, run on or pass"),
      {"fuel", "N", "Instructions in a classic turn, after which it passes; auto is 8 for each cell",
       [&](std::string_view text) {
         rules.fuel = lower(text) == "auto" ? 0 : static_cast<int>(parse_integer(text, 1, 10'000'000));
       },
       [&] { return rules.fuel == 0 ? Value("auto") : Value(std::int64_t{rules.fuel}); }},
  };
}

std::uint64_t fingerprint(const Program& program) {
  std::uint64_t sum = 0;
  for (std::uint64_t i = 0; const Instruction& instruction : program.code) {
    sum += draw(std::bit_cast<std::uint64_t>(instruction), i++);
  }
  return sum;
}

std::vector<unsigned> live_registers(const Program& rater) {
  std::vector<unsigned> live(rater.code.size() + 1, 1);
  for (std::size_t i = rater.code.size(); i-- > 0;) {
    const Instruction& instruction = rater.code[i];
    live[i] = live[i + 1] & ~(1U << instruction.a);
    if (live[i] == live[i + 1]) continue;
    for (const char letter : form_of(Kind::rater, instruction.op).operands) {
      if (letter == 'b' || letter == 'c') live[i] |= 1U << operand(instruction, letter);
    }
  }
  return live;
}

Program without_dead_code(const Program& program) {
  if (program.kind == Kind::classic) return program;
  const std::vector<unsigned> live = live_registers(program);
  Program result{Kind::rater};
  for (std::size_t i = 0; i < program.code.size(); ++i) {
    if (((live[i + 1] >> program.code[i].a) & 1) != 0) result.code.push_back(program.code[i]);
  }
  if (result.code.empty()) result.code.emplace_back();
  return result;
}

}  // namespace doline
