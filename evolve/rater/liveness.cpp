#include "evolve/rater/liveness.hpp"

#include <algorithm>
#include "evolve/rater/rater_forms.hpp"

namespace doline {
namespace {

template <class Visit>
void for_each_instruction(const Program& rater, bool live, Visit visit) {
  const std::vector<unsigned> registers = live_registers(rater);
  for (std::size_t i = 0; i < rater.code.size(); ++i) {
    const bool result_is_used = ((registers[i + 1] >> rater.code[i].a) & 1) != 0;
    if (result_is_used == live) visit(i);
  }
}

}  // namespace

std::vector<unsigned> live_registers(const Program& rater) {
  const std::span<const Form> forms = rater_forms;
  std::vector<unsigned> live(rater.code.size() + 1, 1);
  for (std::size_t i = rater.code.size(); i-- > 0;) {
    const Instruction& instruction = rater.code[i];
    live[i] = live[i + 1] & ~(1U << instruction.a);
    if (live[i] == live[i + 1]) continue;
    const auto form = std::ranges::find(forms, instruction.op, &Form::op);
    for (const char letter : form == forms.end() ? "" : form->operands) {
      if (letter == 'b' || letter == 'c') live[i] |= 1U << operand(instruction, letter);
    }
  }
  return live;
}

std::vector<int> instructions_that_are(bool live, const Program& rater) {
  std::vector<int> found;
  found.reserve(rater.code.size());
  for_each_instruction(rater, live, [&](std::size_t i) { found.push_back(static_cast<int>(i)); });
  return found;
}

Program live_part(const Program& rater) {
  Program result{rater.kind};
  result.code.reserve(rater.code.size());
  for_each_instruction(rater, true, [&](std::size_t i) { result.code.push_back(rater.code[i]); });
  if (result.code.empty()) result.code.emplace_back();
  return result;
}

}  // namespace doline
