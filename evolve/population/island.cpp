#include "evolve/population/island.hpp"

#include <array>

namespace doline {

void put_program(Message& message, const Program& program) {
  message.put(program.kind).put(program.rules).put_list(program.code);
}

Program take_program(Message& message) {
  Program program{message.take<Kind>()};
  program.rules = message.take<ClassicRules>();
  program.code = message.take_list<std::vector<Instruction>>();
  return program;
}

void put_individuals(Message& message, std::span<const Individual> individuals) {
  message.put(individuals.size());
  for (const Individual& one : individuals)
    put_program(message.put(std::array{one.score, one.id, one.parent, one.founder, one.born}), one.player.program());
}

std::vector<Individual> take_individuals(Message& message) {
  std::vector<Individual> individuals(message.take<std::size_t>());
  for (Individual& one : individuals) {
    const auto [score, id, parent, founder, born] = message.take<std::array<std::int64_t, 5>>();
    one = {Player(take_program(message)), score, id, parent, founder, born};
  }
  return individuals;
}

}  // namespace doline
