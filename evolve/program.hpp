// Programs that play the game, and their text.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "evolve/game.hpp"
#include "evolve/instruction.hpp"
#include "kernels/values.hpp"

namespace doline {

enum class Kind { classic, rater, net };

inline constexpr int max_program_length = 4096;

struct Program {
  Kind kind = Kind::classic;
  std::vector<Instruction> code{};  ///< From 1 to `max_program_length` instructions.
  ClassicRules rules{};
  std::optional<Game> game{};  ///< That it was bred for, if it says. It can play any other.

  /// Equal programs play alike, whatever games they name.
  friend bool operator==(const Program& a, const Program& b) {
    return a.kind == b.kind && a.code == b.code && a.rules == b.rules;
  }
};

/// How an instruction is written. Its operands are letters: a, b and c are registers, k is a constant, l a jump's
/// target, p a plane, and x and y an offset.
struct Form {
  Op op;
  std::string_view name;
  std::string_view operands;
};

[[nodiscard]] std::span<const Form> forms_of(Kind kind);

/// Throws InputError if that kind has no such instruction.
[[nodiscard]] const Form& form_of(Kind kind, Op op);

[[nodiscard]] int operand(const Instruction& instruction, char letter);
void set_operand(Instruction& instruction, char letter, int value);
[[nodiscard]] bool is_jump(Op op);

/// Throws InputError unless the program is one that `parse_program` could return. Any such program is safe to run.
void check(const Program& program);

/// Throws InputError, naming the line and the cause.
[[nodiscard]] Program parse_program(std::string_view text);

[[nodiscard]] std::string to_string(Kind kind);
[[nodiscard]] std::string to_string(Kind kind, const Instruction& instruction);
[[nodiscard]] std::string to_string(const Program& program);

/// A hash of the instructions.
[[nodiscard]] std::uint64_t fingerprint(const Program& program);

/// For a rater: before each instruction and after the last, a bit for each register whose value can reach the rating.
[[nodiscard]] std::vector<unsigned> live_registers(const Program& rater);

/// A rater without the instructions that cannot affect its rating. A classic program is returned as it is, since each
/// of its instructions burns fuel.
[[nodiscard]] Program without_dead_code(const Program& program);

}  // namespace doline
