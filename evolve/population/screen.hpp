// Most mutants of a good player play just as it does, or far worse. Looking at a few of their moves finds those out for
// a fiftieth of what a tournament costs. Nothing here knows which moves are good.
#pragma once

#include <functional>
#include <vector>

#include "evolve/play/referee.hpp"

namespace doline {

class Screen {
 public:
  /// Plays a pair of games between players without a memory, and keeps some of their positions. The referee must
  /// outlive it.
  Screen(const Referee& referee, const Pairing& pairing);

  /// The first of up to `tries` mutants that chooses otherwise than its parent in some positions but not in most, or
  /// chooses alike with fewer instructions. If there is none, one more.
  [[nodiscard]] Player pick(const Player& parent, int tries, const std::function<Player()>& make_mutant) const;

 private:
  /// For each position, the set of cells among which the player would choose.
  [[nodiscard]] std::vector<std::uint64_t> choices_of(const Player& player) const;

  const Referee& referee_;
  std::size_t words_;
  std::size_t count_ = 0;
  std::vector<std::uint64_t> positions_;  ///< Three sets each: mine, theirs and empty.
};

}  // namespace doline
