// What follows a generation's games: selection, children and migration.
#pragma once

#include <optional>

#include "evolve/options.hpp"
#include "evolve/play/referee.hpp"
#include "evolve/population/island.hpp"

namespace doline {

/// Gets an island's members after its tournament, and their game. Gives for each the finite score that selection is to
/// use.
using Fitness = std::function<std::vector<double>(std::span<const Individual> members, const Game& game)>;

/// The generation that is being bred, from which its children get their ids.
struct Births {
  std::int64_t generation = 0;
  std::int64_t id_offset = 0;  ///< As in `Evolution`.
};

/// Makes a mutant of the parent a member.
[[nodiscard]] Individual born_to(Individual& parent, Child child, const EvolutionOptions& options, std::int64_t id,
                                 std::int64_t generation);

/// Sorts each island, best first with ties by lot; admits its best to its hall; and has children of the best overwrite
/// the worst. With a `fitness`, returns the fittest of all those that were ranked; of equals, the one ranked first.
std::optional<Fittest> select_and_breed(IslandRange own, const EvolutionOptions& options, Births births,
                                        const Referee& referee, const Fitness& fitness = {});

/// Asks the fitness of all members, and changes nothing.
[[nodiscard]] Fittest find_fittest(std::span<const Island> islands, const Game& game, const Fitness& fitness);

/// Each island gets copies of the best of the one before it, in a ring through all ranks.
void migrate(IslandRange own, const EvolutionOptions& options, const Communicator& communicator,
             SharedAncestors& ancestors);

}  // namespace doline
