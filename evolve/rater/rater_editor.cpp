#include "evolve/rater/rater_editor.hpp"

#include <array>

#include "evolve/rater/liveness.hpp"

namespace doline {

Edit RaterEditor::edit() {
  const int choice = random_.below(12);
  if (choice < 9) return make_edit(choice);
  if (choice < 10) {
    change_operation(pick());
    return Edit::redraw;
  }
  insert_term();
  return Edit::term;
}

int RaterEditor::pick() {
  return random_.chance(0.9) ? pick_from(instructions_that_are(true, program_)) : Editor::pick();
}
int RaterEditor::pick_to_drop() { return pick_from(instructions_that_are(false, program_)); }

int RaterEditor::pick_from(const std::vector<int>& some) {
  return some.empty() ? Editor::pick() : some[random_.below(some.size())];
}

unsigned RaterEditor::preferred_registers(char letter, int at) {
  if (letter == 'a') return random_.chance(0.8) ? live_before(at) : 0;
  return random_.chance(0.9) ? written_before(at) : 0;
}

unsigned RaterEditor::live_before(int at) const { return live_registers(program_)[static_cast<std::size_t>(at)]; }

unsigned RaterEditor::written_before(int at) const {
  unsigned written = 0;
  for (int i = 0; i < at; ++i) written |= 1U << program_.code[static_cast<std::size_t>(i)].a;
  return written;
}

Instruction RaterEditor::new_instruction(int at) {
  Instruction instruction = Editor::new_instruction(at);
  // Building on a register's value spoils less than replacing it does.
  const bool reads = operands_of(instruction.op).find('b') != std::string_view::npos;
  if (reads && random_.chance(0.5)) instruction.b = instruction.a;
  return instruction;
}

void RaterEditor::change_operation(int at) {
  const Instruction old = instruction_at(at);
  const std::string_view had = operands_of(old.op);
  Instruction changed = new_instruction(at);
  for (const char letter : operands_of(changed.op)) {
    if (had.find(letter) != std::string_view::npos) set_operand(changed, letter, operand(old, letter));
  }
  instruction_at(at) = changed;
}

void RaterEditor::insert_term() {
  make_room(2);
  const int at = random_.between(0, length());
  const unsigned live = live_before(at);
  const unsigned spare = ~live & ((1U << palette_.registers) - 1);
  Instruction term = new_instruction(at);
  set_operand(term, 'a', register_among(spare));
  constexpr std::array joins{Op::add, Op::add, Op::sub, Op::mul, Op::min, Op::max, Op::addshift};
  const auto target = static_cast<std::uint8_t>(register_among(live));
  Instruction join{joins.at(random_.below(joins.size())), target, target, term.a};
  if (join.op == Op::addshift) draw_offset(join);
  insert(at, std::array{term, join});
}

}  // namespace doline
