#include "evolve/kind/mutation.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/geometry.hpp"

namespace doline {
namespace {

/// With all eight, new instructions would too seldom meet each other's values.
constexpr int classic_registers = 5;
constexpr int rater_registers = 6;

class Editor {
 public:
  Editor(Program& program, int max_length, Stream& random)
      : program_(program),
        code_(program.code),
        max_length_(max_length),
        random_(random),
        rater_(program.kind == Kind::rater) {}

  void insert_any() {
    make_room(1);
    const int at = random_.between(0, length());
    insert(at, {new_instruction(at)});
  }

  void edit() {
    const int choice = random_.below(rater_ ? 12 : 8);
    if (choice < 2) {
      insert_any();
    } else if (choice < 4) {
      if (length() > 1) erase(pick());
    } else if (choice < 5) {
      const int at = pick();
      const Instruction redrawn = new_instruction(at + 1);
      (*this)[at] = redrawn;
    } else if (choice < 9) {
      change_operand(pick());
    } else if (choice < 10) {
      change_operation(pick());
    } else {
      insert_term();
    }
  }

  void splice(const Program& donor) {
    const int available = static_cast<int>(donor.code.size());
    const int count = random_.between(1, std::min({available, max_length_ - 1, 12}));
    const int from = random_.between(0, available - count);
    int at = random_.between(0, length());
    for (int cut = random_.chance(0.5) ? random_.between(1, count) : 0; cut > 0 && at < length() && length() > 1; --cut)
      erase(at);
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

 private:
  [[nodiscard]] int length() const { return static_cast<int>(code_.size()); }
  Instruction& operator[](int at) { return code_[static_cast<std::size_t>(at)]; }
  [[nodiscard]] unsigned live_before(int at) const { return live_registers(program_)[static_cast<std::size_t>(at)]; }

  [[nodiscard]] std::vector<int> instructions_that_are(bool live) const {
    const std::vector<unsigned> registers = live_registers(program_);
    std::vector<int> found;
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (((registers[i + 1] >> code_[i].a) & 1) == (live ? 1 : 0)) found.push_back(static_cast<int>(i));
    }
    return found;
  }

  int pick_from(const std::vector<int>& some) {
    return some.empty() ? random_.below(length()) : some[random_.below(some.size())];
  }
  int pick() { return pick_from(rater_ && random_.chance(0.9) ? instructions_that_are(true) : std::vector<int>()); }

  /// One of the registers with a bit in `preferred`, or any if there is none.
  int register_among(unsigned preferred) {
    if (preferred == 0) return random_.below(rater_ ? rater_registers : classic_registers);
    for (int skip = random_.below(std::popcount(preferred)); skip > 0; --skip) preferred &= preferred - 1;
    return std::countr_zero(preferred);
  }

  /// Registers that hold something before that instruction.
  [[nodiscard]] unsigned written_before(int at) const {
    unsigned written = 0;
    for (int i = 0; i < at; ++i) written |= 1U << code_[static_cast<std::size_t>(i)].a;
    return written;
  }

  void draw_offset(Instruction& instruction) {
    const auto distance = [&] {
      if (!random_.chance(0.95)) return random_.between(-max_offset, max_offset);
      const int near = random_.between(-3, 3);  // Apart, since a compiler may work out two operands in either order.
      return near / random_.between(1, 2);
    };
    const int direction = random_.below(10);
    set_operand(instruction, 'x', direction < 7 ? distance() : 0);
    set_operand(instruction, 'y', direction >= 6 ? distance() : 0);
  }

  void draw_operand(Instruction& instruction, char letter, int at) {
    switch (letter) {
      case 'a':
        return set_operand(instruction, letter, register_among(rater_ && random_.chance(0.8) ? live_before(at) : 0));
      case 'b':
      case 'c':
        return set_operand(instruction, letter, register_among(rater_ && random_.chance(0.9) ? written_before(at) : 0));
      case 'k':
        return set_operand(instruction, letter, random_.chance(0.6) ? random_.between(-1, 1) : random_.between(-8, 8));
      case 'l': return set_operand(instruction, letter, random_.below(std::max(length(), 1)));
      case 'p': return set_operand(instruction, letter, random_.below(4));
      default: return draw_offset(instruction);
    }
  }

  Instruction new_instruction(int at) {
    // Instructions that meet the board come up more often than the others.
    constexpr std::array classic_extras{Op::place, Op::place, Op::inc, Op::inc, Op::look, Op::size};
    constexpr std::array rater_extras{Op::look_plane, Op::look_plane, Op::addshift, Op::add};
    const auto forms = forms_of(program_.kind);
    const auto extras = rater_ ? std::span<const Op>(rater_extras) : classic_extras;
    const std::size_t choice = random_.below(forms.size() + extras.size());
    Instruction instruction{choice < forms.size() ? forms[choice].op : extras[choice - forms.size()]};
    for (const char letter : form_of(program_.kind, instruction.op).operands) {
      if (letter != 'y') draw_operand(instruction, letter, at);
    }
    // Building on a register's value spoils less than replacing it does.
    const bool reads = form_of(program_.kind, instruction.op).operands.find('b') != std::string_view::npos;
    if (rater_ && reads && random_.chance(0.5)) instruction.b = instruction.a;
    return instruction;
  }

  void change_operand(int at) {
    const std::string_view letters = form_of(program_.kind, (*this)[at].op).operands;
    const char letter = letters[random_.below(letters.size())];
    Instruction changed = (*this)[at];
    for (int tries = 0; tries < 4 && changed == (*this)[at]; ++tries)
      draw_operand(changed, letter, letter == 'a' ? at + 1 : at);
    (*this)[at] = changed;
  }

  /// For a rater: another operation on the same registers.
  void change_operation(int at) {
    const Instruction old = (*this)[at];
    const std::string_view had = form_of(program_.kind, old.op).operands;
    Instruction changed = new_instruction(at);
    for (const char letter : form_of(program_.kind, changed.op).operands) {
      if (had.find(letter) != std::string_view::npos) set_operand(changed, letter, operand(old, letter));
    }
    (*this)[at] = changed;
  }

  /// For a rater: computes something new in a spare register, and combines it with a value that matters.
  void insert_term() {
    make_room(2);
    const int at = random_.between(0, length());
    const unsigned live = live_before(at);
    Instruction term = new_instruction(at);
    set_operand(term, 'a', register_among(~live & ((1U << rater_registers) - 1)));
    constexpr std::array joins{Op::add, Op::add, Op::sub, Op::mul, Op::min, Op::max, Op::addshift};
    const auto target = static_cast<std::uint8_t>(register_among(live));
    Instruction join{joins.at(random_.below(joins.size())), target, target, term.a};
    if (join.op == Op::addshift) draw_offset(join);
    insert(at, {term, join});
  }

  /// A rater gives up dead instructions first.
  void make_room(int count) {
    while (length() > 1 && length() + count > max_length_)
      erase(pick_from(rater_ ? instructions_that_are(false) : std::vector<int>()));
  }

  void insert(int at, const std::vector<Instruction>& added) {
    for (Instruction& instruction : code_) {
      if (is_jump(instruction.op) && instruction.k >= at)
        set_operand(instruction, 'l', instruction.k + static_cast<int>(added.size()));
    }
    code_.insert(code_.begin() + at, added.begin(), added.end());
  }

  void erase(int at) {
    code_.erase(code_.begin() + at);
    for (Instruction& instruction : code_) {
      if (is_jump(instruction.op))
        set_operand(instruction, 'l', (instruction.k - (instruction.k > at ? 1 : 0)) % length());
    }
  }

  Program& program_;
  std::vector<Instruction>& code_;
  int max_length_;
  Stream& random_;
  bool rater_;
};

}  // namespace

Program random_program(Kind kind, const ClassicRules& rules, int max_length, Stream& random) {
  Program program{kind, {}, kind == Kind::classic ? rules : ClassicRules()};
  Editor editor(program, max_length, random);
  for (int length = std::min(random.between(6, 16), max_length); length > 0; --length) editor.insert_any();
  return program;
}

void mutate(Program& program, const MutationOptions& options, Stream& random) {
  Editor editor(program, options.max_length, random);
  editor.edit();
  while (random.chance(options.rate)) editor.edit();
}

void cross(Program& program, const Program& donor, const MutationOptions& options, Stream& random) {
  Editor(program, options.max_length, random).splice(without_dead_code(donor));
}

}  // namespace doline
