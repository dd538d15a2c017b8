// One generation's games and selection, for every kind of program and any number of islands.
#pragma once

#include <span>
#include <vector>

#include "evolve/options.hpp"
#include "evolve/referee.hpp"

namespace doline {

struct Individual {
  Player player{};
  std::int64_t score = 0;
  std::int64_t id = 0;  ///< No two in a run share one, except a migrant and its original.
  std::int64_t parent = -1;
  std::int64_t founder = 0;  ///< The id of its ancestor in the first population.
  std::int64_t born = 0;     ///< The generation.
};

struct Island {
  std::vector<Individual> members{};
  std::vector<Individual> hall{};  ///< Its best of earlier generations, oldest first.
};

/// Of the games in one generation.
struct Activity {
  std::int64_t games = 0;
  std::int64_t draws = 0;
  std::int64_t turns = 0;  ///< After the opening.
  std::int64_t passes = 0;
};

/// Plays the generation's games and adds them to the scores. If it throws Interrupted, nothing has changed.
Activity hold_tournament(std::span<Island> islands, const EvolutionOptions& options, std::int64_t generation,
                         const Player& sparring, const Referee& referee, const Context& context);

/// Sorts each island, best first with ties by lot; admits its best to its hall; has children of the best overwrite the
/// worst; and sends migrants on.
void select_and_breed(std::span<Island> islands, const EvolutionOptions& options, std::int64_t generation);

}  // namespace doline
