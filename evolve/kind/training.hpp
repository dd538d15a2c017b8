// What a kind of player gets if it trains its members between tournaments.
#pragma once

#include <functional>
#include <vector>

#include "evolve/kind/policy.hpp"

namespace doline {

/// The game, as a referee has set it up for the kernels.
struct TrainingBoard {
  const BoardCode& board;
  Isa isa;
  /// The cells that are not rock, in the game with that key.
  std::function<std::vector<std::uint64_t>(std::uint64_t)> open_cells;
};

/// The members of some islands, by number. Any thread may call the functions, for a member that no other has.
struct Trainees {
  std::int64_t count = 0;
  std::function<const Policy&(std::int64_t)> policy;
  std::function<std::uint64_t(std::int64_t)> key;  ///< It decides all the chances of that member's training.
  std::function<void(std::int64_t, PolicyPtr)> replace;
};

}  // namespace doline
