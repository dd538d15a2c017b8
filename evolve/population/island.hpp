// The members of a population.
#pragma once

#include <span>
#include <vector>

#include "evolve/options.hpp"
#include "evolve/player.hpp"
#include "kernels/exec/communicator.hpp"

namespace doline {

struct Individual {
  Player player{};
  std::int64_t score = 0;
  std::int64_t id = 0;  ///< No two in a run share one, except a migrant and its original.
  std::int64_t parent = -1;
  std::int64_t founder = 0;  ///< The id of its ancestor in the first population.
  std::int64_t born = 0;     ///< The generation.
};

/// The player that a user's fitness function rated highest, and its rating.
struct Fittest {
  Player player{};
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

// Players of an evolution with those options, to and from other ranks.
void put_player(Message& message, const Player& player, const EvolutionOptions& options);
void put_individuals(Message& message, std::span<const Individual> individuals, const EvolutionOptions& options);
void put_island(Message& message, const Island& island, const EvolutionOptions& options);
[[nodiscard]] Player take_player(Message& message, const EvolutionOptions& options);
[[nodiscard]] std::vector<Individual> take_individuals(Message& message, const EvolutionOptions& options);
[[nodiscard]] Island take_island(Message& message, const EvolutionOptions& options);

}  // namespace doline
