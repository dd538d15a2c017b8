#include "evolve/population/island.hpp"

#include <algorithm>
#include <array>

#include "evolve/play/kinds.hpp"

namespace doline {

Ancestor record_as_ancestor(const Individual& member, const PlayerKind& kind) {
  if (id_of(member.descent.ancestor) == member.id) return *member.descent.ancestor;
  return {member.id, member.parent, member.born, member.descent,
          kind.has_text ? kind.pack(member.player.policy()) : Genome()};
}

Descent descent_from(Individual& parent, Edits edits, const PlayerKind& kind) {
  Descent& own = parent.descent;
  if (!survives_thinning(own.depth, unthinned_depth)) {
    edits.add(own.edits);
  } else if (id_of(own.ancestor) != parent.id) {
    own.ancestor = std::make_shared<const Ancestor>(record_as_ancestor(parent, kind));
  }
  return {own.ancestor, own.depth + 1, edits};
}

std::vector<Ancestor> line_of(const Individual& member, const PlayerKind& kind) {
  std::vector<Ancestor> line{record_as_ancestor(member, kind)};
  while (const AncestorPtr before = line.back().descent.ancestor) line.push_back(*before);
  std::ranges::reverse(line);
  return line;
}

void add_lines(std::vector<AncestorPtr>& lines, std::span<const Individual> members) {
  for (const Individual& member : members) lines.push_back(member.descent.ancestor);
}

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
    message.put(std::array{one.score, one.id, one.parent, one.founder, one.born, id_of(one.descent.ancestor),
                           one.descent.depth, one.descent.edits.bits});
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

std::vector<Individual> take_individuals(Message& message, const EvolutionOptions& options,
                                         const SharedAncestors& ancestors) {
  std::vector<Individual> individuals(message.take<std::size_t>());
  for (Individual& one : individuals) {
    const auto [score, id, parent, founder, born, ancestor, depth, edits] = message.take<std::array<std::int64_t, 8>>();
    one = {take_player(message, options), score, id, parent, founder, born, {ancestors.find(ancestor), depth, {edits}}};
  }
  return individuals;
}

Island take_island(Message& message, const EvolutionOptions& options, const SharedAncestors& ancestors) {
  Island island;
  island.members = take_individuals(message, options, ancestors);
  island.hall = take_individuals(message, options, ancestors);
  return island;
}

}  // namespace doline
