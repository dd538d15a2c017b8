// Playing games. Everything else in evolve/ is built on one primitive: play this span of pairings.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "evolve/kind/training.hpp"
#include "evolve/player.hpp"
#include "evolve/table/game_geometry.hpp"
#include "kernels/context.hpp"

namespace doline {

/// Two games with the same opening and arena: `a` begins the first and `b` the second. The key decides all their
/// chances.
struct Pairing {
  const Player* a;
  const Player* b;
  std::uint64_t key;
  /// One player in the first game, and the other in the second, has this share of its moves land on a random cell.
  double slip = 0;
  int left_out = -1;               ///< 0 or 1 leaves that game unplayed, and its result and moves as they are.
  bool only_b_slips = false;       ///< In both games, in place of one player in each.
  bool counted = true;             ///< If not, the games may be faster, and their counts of instructions too low.
  const Moves* opening = nullptr;  ///< In place of a random one.
};

/// For games of which only the points are wanted.
[[nodiscard]] inline Pairing uncounted(Pairing pairing) {
  pairing.counted = false;
  return pairing;
}

class Referee {
 public:
  /// Throws InputError if the rules make no sense.
  /// The pairs of a match begin with the `openings` in turn, if there are any.
  Referee(const Game& game, const Context& context, std::vector<Moves> openings = {});
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;

  /// With its opening definite.
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const GameGeometry& geometry() const { return geometry_; }

  /// Of a match's pair of that number. Null if it is random.
  [[nodiscard]] const Moves* opening_of(std::int64_t pair) const {
    return openings_.empty() ? nullptr : &openings_[static_cast<std::size_t>(pair) % openings_.size()];
  }

  /// The player as set up for this game. Throws InputError if it cannot play it.
  [[nodiscard]] const PlayerCode& code_of(const Player& player) const { return player.policy().code(geometry_); }

  /// Plays on the calling thread, and gives two results for each pairing. It allocates only to draw arenas and to keep
  /// `moves`, if that is given: two for each pairing.
  void play(std::span<const Pairing> pairings, std::span<GameResult> results, std::span<Moves> moves = {}) const;

  /// Plays pairings 0..count in parallel, and hands each pair's two results to `take`, on any thread. Progress counts
  /// games. Each `grain` pairings in a row have players of their own. As many `callers` as that share the threads.
  void play_all(std::int64_t count, const std::function<Pairing(std::int64_t)>& pairing,
                const std::function<void(std::int64_t first, std::span<const GameResult>)>& take,
                const Context& context, std::int64_t grain = 1, std::int64_t callers = 1) const;

  /// It is valid while this referee lives.
  [[nodiscard]] TrainingBoard training_board() const;

  /// The cells among which a player chooses at random. It must not be one that `remembers`.
  void best_cells(const Player& player, std::span<const PositionCode> positions) const;
  void best_cells(const Player& player, const PositionCode& position) const { best_cells(player, {&position, 1}); }

  /// Of each cell on which a mark can land, with `mine` to move, by a player that `rates`.
  [[nodiscard]] std::vector<std::int16_t> ratings(const Player& player, const Board& board, Mark mine) const;

  /// One turn on a plain board, which it leaves unmarked. Gives the cell on which the mark lands.
  [[nodiscard]] int choose(const Player& player, Memory& memory, const Board& board, Mark mine,
                           std::uint64_t random) const;

 private:
  [[nodiscard]] std::vector<std::uint64_t> best_on(const Player& player, const Board& board, Mark mine,
                                                   std::int16_t* ratings) const;

  Game game_;
  std::vector<Moves> openings_;
  GameGeometry geometry_;
  const GameKernels& kernels_;
  std::vector<std::uint64_t> open_;
  std::vector<std::int8_t> masks_;
  std::vector<int> distances_;
  std::vector<std::uint16_t> sources_;
  BoardCode code_{};
};

}  // namespace doline
