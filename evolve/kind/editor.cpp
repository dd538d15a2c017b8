#include "evolve/kind/editor.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/geometry.hpp"

namespace doline {

void Editor::insert_any() {
  make_room(1);
  const int at = random_.between(0, length());
  insert(at, std::array{new_instruction(at)});
}

Edit Editor::make_edit(int choice) {
  if (choice < 2) {
    insert_any();
  } else if (choice < 4) {
    if (length() > 1) erase_instruction(program_, pick());
  } else if (choice < 5) {
    const int at = pick();
    const Instruction redrawn = new_instruction(at + 1);
    instruction_at(at) = redrawn;
  } else {
    const int at = pick();
    const Instruction changed = with_operand_changed(instruction_at(at), at);
    instruction_at(at) = changed;
  }
  return choice < 2 ? Edit::insertion : choice < 4 ? Edit::deletion : choice < 5 ? Edit::redraw : Edit::operand;
}

void Editor::splice(const Program& donor) {
  const int available = static_cast<int>(donor.code.size());
  const int count = random_.between(1, std::min({available, max_length_ - 1, 12}));
  const int from = random_.between(0, available - count);
  int at = random_.between(0, length());
  const int replaced = random_.chance(0.5) ? random_.between(1, count) : 0;
  for (int i = 0; i < replaced && at < length() && length() > 1; ++i) erase_instruction(program_, at);
  make_room(count);
  at = std::min(at, length());
  std::vector<Instruction> slice(donor.code.begin() + from, donor.code.begin() + from + count);
  for (Instruction& instruction : slice) {
    // A jump out of the slice goes as far in its new home.
    if (is_jump(instruction.op))
      set_operand(instruction, 'l', static_cast<int>(wrapped(instruction.k - from + at, length() + count)));
  }
  insert(at, slice);
}

std::string_view Editor::operands_of(Op op) const { return std::ranges::find(palette_.forms, op, &Form::op)->operands; }

int Editor::register_among(unsigned preferred) {
  if (preferred == 0) return random_.below(palette_.registers);
  for (int skip = random_.below(std::popcount(preferred)); skip > 0; --skip) preferred &= preferred - 1;
  return std::countr_zero(preferred);
}

void Editor::draw_offset(Instruction& instruction) {
  const auto distance = [&] {
    if (!random_.chance(0.95)) return random_.between(-max_offset, max_offset);
    const int near = random_.between(-3, 3);  // Apart, since a compiler may work out two operands in either order.
    return near / random_.between(1, 2);
  };
  const int direction = random_.below(10);
  set_operand(instruction, 'x', direction < 7 ? distance() : 0);
  set_operand(instruction, 'y', direction >= 6 ? distance() : 0);
}

void Editor::draw_operand(Instruction& instruction, char letter, int at) {
  switch (letter) {
    case 'a':
    case 'b':
    case 'c': return set_operand(instruction, letter, register_among(preferred_registers(letter, at)));
    case 'k':
      return set_operand(instruction, letter, random_.chance(0.6) ? random_.between(-1, 1) : random_.between(-8, 8));
    case 'l': return set_operand(instruction, letter, random_.below(std::max(length(), 1)));
    case 'p': return set_operand(instruction, letter, random_.below(4));
    default: return draw_offset(instruction);
  }
}

Instruction Editor::new_instruction(int at) {
  const std::size_t forms = palette_.forms.size();
  const std::size_t choice = random_.below(forms + palette_.favourites.size());
  Instruction instruction{choice < forms ? palette_.forms[choice].op : palette_.favourites[choice - forms]};
  for (const char letter : operands_of(instruction.op)) {
    if (letter != 'y') draw_operand(instruction, letter, at);  // It is drawn with x.
  }
  return instruction;
}

Instruction Editor::with_operand_changed(Instruction old, int at) {
  const std::string_view letters = operands_of(old.op);
  const char letter = letters[random_.below(letters.size())];
  Instruction changed = old;
  for (int tries = 0; tries < 4 && changed == old; ++tries) draw_operand(changed, letter, letter == 'a' ? at + 1 : at);
  return changed;
}

void Editor::make_room(int count) {
  while (length() > 1 && length() + count > max_length_) erase_instruction(program_, pick_to_drop());
}

void Editor::insert(int at, std::span<const Instruction> added) {
  for (Instruction& instruction : program_.code) {
    if (is_jump(instruction.op) && instruction.k >= at)
      set_operand(instruction, 'l', instruction.k + static_cast<int>(added.size()));
  }
  program_.code.insert(program_.code.begin() + at, added.begin(), added.end());
}

void erase_instruction(Program& program, int at) {
  program.code.erase(program.code.begin() + at);
  for (Instruction& instruction : program.code) {
    if (!is_jump(instruction.op)) continue;
    const int target = instruction.k > at ? instruction.k - 1 : instruction.k;
    set_operand(instruction, 'l', target % static_cast<int>(program.code.size()));
  }
}

}  // namespace doline
