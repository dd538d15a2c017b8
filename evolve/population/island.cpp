#include "evolve/population/island.hpp"

#include <array>

#include "evolve/play/kinds.hpp"

namespace doline {

void put_any_player(Message& message, const Player& player) {
  const Policy& policy = player.policy();
  if (policy.has_text()) {
    message.put(true).put_list(policy.text());
  } else {
    message.put(false).put(*policy.kind()).put_list(kind_of(*policy.kind()).pack(player.policy()));
  }
}

Player take_any_player(Message& message, const Game& game) {
  if (message.take<bool>()) return Player::from_text(message.take_list<std::string>(), game);
  const PlayerKind& kind = kind_of(message.take<Kind>());
  return kind.unpack(message.take_list<Genome>(), kind.defaults());
}

void put_player(Message& message, const Player& player, const EvolutionOptions& options) {
  message.put_list(kind_of(options.players).pack(player.policy()));
}

void put_individuals(Message& message, std::span<const Individual> individuals, const EvolutionOptions& options) {
  message.put(individuals.size());
  for (const Individual& one : individuals) {
    message.put(std::array{one.score, one.id, one.parent, one.founder, one.born});
    put_player(message, one.player, options);
  }
}

void put_island(Message& message, const Island& island, const EvolutionOptions& options) {
  put_individuals(message, island.members, options);
  put_individuals(message, island.hall, options);
}

Player take_player(Message& message, const EvolutionOptions& options) {
  return kind_of(options.players).unpack(message.take_list<Genome>(), options);
}

std::vector<Individual> take_individuals(Message& message, const EvolutionOptions& options) {
  std::vector<Individual> individuals(message.take<std::size_t>());
  for (Individual& one : individuals) {
    const auto [score, id, parent, founder, born] = message.take<std::array<std::int64_t, 5>>();
    one = {take_player(message, options), score, id, parent, founder, born};
  }
  return individuals;
}

Island take_island(Message& message, const EvolutionOptions& options) {
  Island island;
  island.members = take_individuals(message, options);
  island.hall = take_individuals(message, options);
  return island;
}

}  // namespace doline
