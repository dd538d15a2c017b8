// What the kinds whose players are programs share. Such a kind gives its instructions, its editor and its policy.
#pragma once

#include "evolve/kind/editor.hpp"
#include "evolve/kind/kind.hpp"
#include "evolve/kind/policy.hpp"
#include "settings/setting.hpp"

namespace doline {

class ProgramPolicy : public Policy {
 public:
  /// Throws InputError if the program is not valid.
  ProgramPolicy(const ProgramKind& kind, Program program);

  [[nodiscard]] std::string text() const override;
  [[nodiscard]] const Program* program() const final { return &program_; }
  [[nodiscard]] std::optional<Game> game() const final { return program_.game; }

 protected:
  const ProgramKind& kind_;

 private:
  Program program_;
};

/// Consecutive instructions that a person reads as one.
struct ProgramPart {
  int first;
  int length;
  std::string summary{};  ///< What it does, if that can be said in a line.
};

class ProgramKind : public PlayerKind {
 public:
  /// A genome's row is an instruction: its number, and these operands.
  static constexpr std::string_view stored_operands = "abckxy";
  static constexpr int row_width = 1 + stored_operands.size();

  ProgramKind(const KindFacts& facts, std::span<const Form> own_forms, int own_max_constant)
      : PlayerKind(facts), forms(own_forms), max_constant(own_max_constant) {}

  const std::span<const Form> forms;
  const int max_constant;  ///< The least is one below its negative.

  /// Those that may follow the kind's name in a program's first line.
  [[nodiscard]] virtual Settings heading_of(Program& program) const;

  /// With no instruction yet, and the heading that an evolution gives its programs.
  [[nodiscard]] virtual Program blank(const EvolutionOptions& /*options*/) const { return {id}; }

  [[nodiscard]] virtual Program without_dead_code(const Program& program) const { return program; }

  /// For a person to read: without the code that is never run, or has no effect. It plays the same moves.
  [[nodiscard]] virtual Program readable(const Program& program) const { return without_dead_code(program); }

  /// They cover the program. No jump but those to the start leaves a part that has a summary.
  [[nodiscard]] virtual std::vector<ProgramPart> parts_of(const Program& program) const {
    return {{0, static_cast<int>(program.code.size())}};
  }

  /// The text, with its parts set apart and their summaries as comments.
  [[nodiscard]] std::string listing_of(const Program& program) const;

  /// Throws InputError if the program is not valid.
  [[nodiscard]] virtual PolicyPtr policy_of(Program program) const = 0;

  /// The program and the stream must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Editor> editor(Program& program, const MutationOptions& options,
                                                       Stream& random) const = 0;

  /// Throws InputError unless the program is safe to run.
  void check(const Program& program) const;

  [[nodiscard]] std::string text_of(const Program& program) const;

  [[nodiscard]] Program random_program(const EvolutionOptions& options, Stream& random) const;

  /// One or more edits.
  Edits mutate(Program& program, const MutationOptions& options, Stream& random) const;

  [[nodiscard]] const ProgramKind* as_programs() const final { return this; }
  [[nodiscard]] Settings settings(EvolutionOptions& options) const override;
  void resolve(EvolutionOptions& options) const override;
  [[nodiscard]] double bytes_each(const EvolutionOptions& options) const override;
  void require_suited(const Policy& player, const EvolutionOptions& options) const override;
  [[nodiscard]] PolicyPtr as_founder(const Policy& player, const EvolutionOptions& options) const override;
  [[nodiscard]] Child child_of(const Policy& parent, const Policy* donor, const EvolutionOptions& options,
                               Stream& random) const override;
  [[nodiscard]] PolicyPtr pruned(const Policy& player) const override;
  [[nodiscard]] std::int64_t longest_genome(const EvolutionOptions& options) const override {
    return options.mutation.max_length;
  }
  [[nodiscard]] Genome pack(const Policy& player) const override;
  [[nodiscard]] PolicyPtr unpack(std::span<const std::int16_t> genome, const EvolutionOptions& options) const override;
};

}  // namespace doline
