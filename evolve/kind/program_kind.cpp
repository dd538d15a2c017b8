#include "evolve/kind/program_kind.hpp"

#include <algorithm>

#include "evolve/table/game_heading.hpp"
#include "kernels/base/refuse.hpp"
#include "settings/types.hpp"

namespace doline {
namespace {

bool operands_fit(const Instruction& instruction, std::int64_t length, int max_constant) {
  if (std::max({instruction.a, instruction.b, instruction.c}) >= register_count) return false;
  if (std::max(std::abs(instruction.dx), std::abs(instruction.dy)) > max_offset) return false;
  if (instruction.op == Op::look_plane && instruction.b > static_cast<int>(Plane::owner)) return false;
  if (is_jump(instruction.op)) return instruction.k >= 0 && instruction.k < length;
  return instruction.k >= -1 - max_constant && instruction.k <= max_constant;
}

}  // namespace

ProgramPolicy::ProgramPolicy(const ProgramKind& kind, Program program) : kind_(kind), program_(std::move(program)) {
  kind.check(program_);
  program_.code.shrink_to_fit();
  behaviour = fingerprint = doline::fingerprint(program_);
  live_length = length = static_cast<int>(program_.code.size());
}

std::string ProgramPolicy::text() const { return kind_.text_of(program_); }

void ProgramKind::check(const Program& program) const {
  const auto length = std::ssize(program.code);
  if (length < 1 || length > max_program_length) refuse("a program has from 1 to {} instructions", max_program_length);
  const ClassicRules& rules = program.rules;
  if (rules.origin < 0 || rules.origin > 1 || rules.fuel < 0) refuse("a program's origin or fuel is out of range");
  for (const Instruction& instruction : program.code) {
    const bool known = std::ranges::find(forms, instruction.op, &Form::op) != forms.end();
    if (known && operands_fit(instruction, length, max_constant)) continue;
    refuse("a program's {} has an operand that is out of range", form_of(forms, instruction.op).name);
  }
}

std::string ProgramKind::text_of(const Program& program) const {
  std::string text(name);
  Program usual{program.kind};
  Program own{program.kind, {}, program.rules};
  const Record usual_values = store(heading_of(usual));
  for (const auto& [setting, value] : store(heading_of(own))) {
    if (value != lookup(usual_values, setting)) text += fmt::format(" {}={}", setting, to_text(value));
  }
  if (program.game) text += ' ' + game_heading(*program.game);
  text += '\n';
  for (const Instruction& instruction : program.code) text += instruction_text(forms, instruction) + '\n';
  return text;
}

std::string ProgramKind::listing_of(const Program& program) const {
  std::string text = text_of({program.kind, {}, program.rules, program.game});
  const std::vector<ProgramPart> parts = parts_of(program);
  for (const auto& [first, length, summary] : parts) {
    if (parts.size() > 1 || !summary.empty())
      text += fmt::format("\n# {}: {}\n", first, summary.empty() ? "other code" : summary);
    for (const Instruction& instruction :
         std::span(program.code).subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(length)))
      text += instruction_text(forms, instruction) + '\n';
  }
  return text;
}

Settings ProgramKind::heading_of(Program& /*program*/) const { return {}; }

Program ProgramKind::random_program(const EvolutionOptions& options, Stream& random) const {
  const int max_length = options.mutation.max_length;
  Program program = blank(options);
  const std::unique_ptr<Editor> edits = editor(program, options.mutation, random);
  for (int length = std::min(random.between(6, 16), max_length); length > 0; --length) edits->insert_any();
  return program;
}

Edits ProgramKind::mutate(Program& program, const MutationOptions& options, Stream& random) const {
  const std::unique_ptr<Editor> own = editor(program, options, random);
  Edits edits;
  do {
    edits.add(own->edit());
  } while (random.chance(options.rate));
  return edits;
}

Settings ProgramKind::settings(EvolutionOptions& options) const {
  return in_group("Breeding", {integer_setting("max_length", options.mutation.max_length, 3, max_program_length,
                                               "The most instructions that a program may have")
                                   .steerable()});
}

void ProgramKind::resolve(EvolutionOptions& options) const {
  if (options.rounds == usual_rounds) options.rounds = defaults().rounds;
}

double ProgramKind::bytes_each(const EvolutionOptions& options) const {
  return 1500 + (options.mutation.kind == Mutations::point ? 12.0 * std::min(options.mutation.max_length, 64)
                                                           : 16.0 * options.mutation.max_length);
}

void ProgramKind::require_suited(const Policy& player, const EvolutionOptions& options) const {
  Program program = *as_founder(player, options)->program();
  if (std::ssize(program.code) > options.mutation.max_length) {
    refuse("`start_from` gives a program of {} instructions; raise `max_length` from {}", program.code.size(),
           options.mutation.max_length);
  }
  Program usual = blank(options);
  const Settings heading = heading_of(program);
  if (store(heading) == store(heading_of(usual))) return;
  std::vector<std::string> names;
  for (const Setting& setting : heading) names.push_back(named(setting.name));
  refuse("`start_from` gives a program that evolved under other settings, '{}'; give the same {}",
         split(text_of(program), '\n').front(), listed(names, "and"));
}

PolicyPtr ProgramKind::as_founder(const Policy& player, const EvolutionOptions& /*options*/) const {
  // Without its game: the run has that, and every descendant would copy it.
  const Program& program = *player.program();
  return policy_of({program.kind, program.code, program.rules});
}

Child ProgramKind::child_of(const Policy& parent, const Policy* donor, const EvolutionOptions& options,
                            Stream& random) const {
  Program program = *parent.program();
  if (donor != nullptr) editor(program, options.mutation, random)->splice(without_dead_code(*donor->program()));
  Edits edits = mutate(program, options.mutation, random);
  if (donor != nullptr) edits.add(Edit::crossover);
  return {policy_of(std::move(program)), edits};
}

PolicyPtr ProgramKind::pruned(const Policy& player) const { return policy_of(without_dead_code(*player.program())); }

Genome ProgramKind::pack(const Policy& player) const {
  const std::vector<Instruction>& code = player.program()->code;
  Genome genome;
  genome.reserve(row_width * code.size());
  for (const Instruction& instruction : code) {
    genome.push_back(static_cast<std::int16_t>(instruction.op));
    for (const char letter : stored_operands) genome.push_back(static_cast<std::int16_t>(operand(instruction, letter)));
  }
  return genome;
}

PolicyPtr ProgramKind::unpack(std::span<const std::int16_t> genome, const EvolutionOptions& options) const {
  Program program = blank(options);
  program.code.resize(genome.size() / row_width);
  auto number = genome.begin();
  for (Instruction& instruction : program.code) {
    instruction.op = static_cast<Op>(*number++);
    for (const char letter : stored_operands) set_operand(instruction, letter, *number++);
  }
  return policy_of(std::move(program));
}

}  // namespace doline
