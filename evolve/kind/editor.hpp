// Random changes to a program. Nothing here knows of lines, points or winning.
//
// The order of the draws is part of every evolution, so a change to it needs a new scheme.
#pragma once

#include <span>
#include <vector>

#include "evolve/kind/edits.hpp"
#include "evolve/kind/instruction_form.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

/// What new instructions are made of.
struct Palette {
  std::span<const Form> forms;
  std::span<const Op> favourites;  ///< Each has one more chance for each time that it is listed.
  int registers;                   ///< With all eight, new instructions would too seldom meet each other's values.
};

/// A jump to it then goes to the next. The program must have another.
void erase_instruction(Program& program, int at);

/// It treats all instructions alike. A kind that knows which ones matter overrides the choices. Jumps keep their
/// targets.
class Editor {
 public:
  Editor(const Palette& palette, Program& program, int max_length, Stream& random)
      : palette_(palette), program_(program), random_(random), max_length_(max_length) {}
  virtual ~Editor() = default;

  /// An instruction is inserted, deleted or redrawn, or an operand is changed.
  virtual Edit edit() { return make_edit(random_.below(8)); }

  void insert_any();

  /// Puts a slice of the donor in, in place of a slice of the program's own or between two instructions.
  virtual void splice(const Program& donor);

 protected:
  /// The instruction to change, and the one to give up for room.
  [[nodiscard]] virtual int pick() { return random_.below(length()); }
  [[nodiscard]] virtual int pick_to_drop() { return random_.below(length()); }

  /// A bit for each register that the operand is to be drawn from, before instruction `at`; or 0 for any.
  [[nodiscard]] virtual unsigned preferred_registers(char /*letter*/, int /*at*/) { return 0; }

  /// To go before instruction `at`.
  [[nodiscard]] virtual Instruction new_instruction(int at);

  /// 0 and 1 insert, 2 and 3 delete, 4 redraws, and any higher changes an operand.
  Edit make_edit(int choice);

  [[nodiscard]] int length() const { return static_cast<int>(program_.code.size()); }
  [[nodiscard]] Instruction& instruction_at(int at) { return program_.code[static_cast<std::size_t>(at)]; }
  [[nodiscard]] std::string_view operands_of(Op op) const;
  [[nodiscard]] int register_among(unsigned preferred);
  [[nodiscard]] Instruction with_operand_changed(Instruction old, int at);
  void draw_offset(Instruction& instruction);
  void make_room(int count);
  void insert(int at, std::span<const Instruction> added);

  const Palette& palette_;
  Program& program_;
  Stream& random_;

 private:
  void draw_operand(Instruction& instruction, char letter, int at);

  int max_length_;
};

}  // namespace doline
