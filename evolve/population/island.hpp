// The members of a population.
#pragma once

#include <span>
#include <vector>

#include "evolve/options.hpp"
#include "evolve/player.hpp"
#include "evolve/population/ancestry.hpp"
#include "kernels/exec/communicator.hpp"

namespace doline {

/// The id of a champion that was picked before its run kept ancestry.
inline constexpr std::int64_t unknown_id = -2;

struct Individual {
  Player player{};
  std::int64_t score = 0;
  std::int64_t id = 0;  ///< No two in a run share one, except a migrant and its original.
  std::int64_t parent = -1;
  std::int64_t founder = 0;  ///< The id of its ancestor in the first population.
  std::int64_t born = 0;     ///< The generation.
  Descent descent{};
};

/// The member as an ancestor.
[[nodiscard]] Ancestor record_as_ancestor(const Individual& member, const PlayerKind& kind);

/// The descent of a child that these edits made. It records the parent, unless that is a step that thinning leaves out.
[[nodiscard]] Descent descent_from(Individual& parent, Edits edits, const PlayerKind& kind);

/// From the oldest recorded ancestor to the member itself.
[[nodiscard]] std::vector<Ancestor> line_of(const Individual& member, const PlayerKind& kind);

/// Appends each one's nearest recorded ancestor.
void add_lines(std::vector<AncestorPtr>& lines, std::span<const Individual> members);

/// The player that a user's fitness function rated highest, and its rating.
struct Fittest {
  Individual member{};
  double fitness = 0;
};

struct Island {
  std::vector<Individual> members{};
  std::vector<Individual> hall{};  ///< Its best of earlier generations, oldest first.
};

/// The islands that one process, or one task, looks after.
struct IslandRange {
  std::span<Island> islands;
  std::int64_t first = 0;      ///< The number of the first, among all.
  std::int64_t alongside = 1;  ///< Ranges that share the threads, this one included.
};

/// Any player at all, to and from other ranks.
void put_any_player(Message& message, const Player& player);
[[nodiscard]] Player take_any_player(Message& message, const Game& game);

// Players of an evolution with those options, to and from other ranks. Their ancestors must have been shared.
void put_player(Message& message, const Player& player, const EvolutionOptions& options);
void put_individuals(Message& message, std::span<const Individual> individuals, const EvolutionOptions& options);
void put_island(Message& message, const Island& island, const EvolutionOptions& options);
[[nodiscard]] Player take_player(Message& message, const EvolutionOptions& options);
[[nodiscard]] std::vector<Individual> take_individuals(Message& message, const EvolutionOptions& options,
                                                       const SharedAncestors& ancestors);
[[nodiscard]] Island take_island(Message& message, const EvolutionOptions& options, const SharedAncestors& ancestors);

}  // namespace doline
