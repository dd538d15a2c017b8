#include "evolve/kind/program_kind.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "settings/types.hpp"

namespace doline {

ProgramMind::ProgramMind(Program program) : program_(std::move(program)) {
  check(program_);
  program_.code.shrink_to_fit();
  behaviour = fingerprint = doline::fingerprint(program_);
  live_length = length = static_cast<int>(program_.code.size());
}

Settings ProgramKind::heading_of(Program& /*program*/) const { return {}; }

Program ProgramKind::random_program(const EvolutionOptions& options, Stream& random) const {
  const int max_length = options.mutation.max_length;
  Program program = blank(options);
  const std::unique_ptr<Editor> edits = editor(program, max_length, random);
  for (int length = std::min(random.between(6, 16), max_length); length > 0; --length) edits->insert_any();
  return program;
}

void ProgramKind::mutate(Program& program, const MutationOptions& options, Stream& random) const {
  const std::unique_ptr<Editor> edits = editor(program, options.max_length, random);
  edits->edit();
  while (random.chance(options.rate)) edits->edit();
}

void ProgramKind::resolve(EvolutionOptions& options) const {
  const EvolutionOptions usual = defaults();
  if (options.lessons > 0 || options.net_width != usual.net_width || options.max_weights != usual.max_weights)
    refuse("`lessons`, `net_width` and `max_weights` are for nets; add `players=net`");
  options.lessons = 0;
  if (options.rounds == usual_rounds) options.rounds = usual.rounds;
}

double ProgramKind::bytes_each(const EvolutionOptions& options) const {
  return 1500 + 12.0 * std::min(options.mutation.max_length, 64);
}

void ProgramKind::require_suited(const Player& player, const EvolutionOptions& options) const {
  Program program = as_founder(player, options).program();
  if (std::ssize(program.code) > options.mutation.max_length) {
    refuse("`start_from` gives a program of {} instructions; raise `max_length` from {}", program.code.size(),
           options.mutation.max_length);
  }
  Program usual = blank(options);
  const Settings heading = heading_of(program);
  if (store(heading) == store(heading_of(usual))) return;
  std::vector<std::string> names;
  for (const Setting& setting : heading) names.push_back(named(setting.name));
  refuse("`start_from` gives a program bred under other settings, '{}'; give the same {}",
         split(to_string(program), '\n').front(), listed(names, "and"));
}

Player ProgramKind::as_founder(const Player& player, const EvolutionOptions& /*options*/) const {
  // Without its game: the run has that, and every descendant would copy it.
  const Program& program = player.program();
  return player_of({program.kind, program.code, program.rules});
}

Player ProgramKind::child_of(const Player& parent, const Player* donor, const EvolutionOptions& options,
                             Stream& random) const {
  Program program = parent.program();
  if (donor != nullptr)
    editor(program, options.mutation.max_length, random)->splice(without_dead_code(donor->program()));
  mutate(program, options.mutation, random);
  return player_of(std::move(program));
}

Player ProgramKind::pruned(const Player& player) const { return player_of(without_dead_code(player.program())); }

Genome ProgramKind::pack(const Player& player) const {
  const std::vector<Instruction>& code = player.program().code;
  Genome genome;
  genome.reserve(row_width * code.size());
  for (const Instruction& instruction : code) {
    genome.push_back(static_cast<std::int16_t>(instruction.op));
    for (const char letter : stored_operands) genome.push_back(static_cast<std::int16_t>(operand(instruction, letter)));
  }
  return genome;
}

Player ProgramKind::unpack(std::span<const std::int16_t> genome, const EvolutionOptions& options) const {
  Program program = blank(options);
  program.code.resize(genome.size() / row_width);
  auto number = genome.begin();
  for (Instruction& instruction : program.code) {
    instruction.op = static_cast<Op>(*number++);
    for (const char letter : stored_operands) set_operand(instruction, letter, *number++);
  }
  return player_of(std::move(program));
}

}  // namespace doline
