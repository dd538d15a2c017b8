// Playing games. Everything else in evolve/ is built on one primitive: play this span of pairings.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "evolve/player.hpp"
#include "evolve/table/codes.hpp"
#include "kernels/context.hpp"

namespace doline {

/// Two games with the same opening and arena: `a` begins the first and `b` the second. The key decides all their
/// chances.
struct Pairing {
  const Player* a;
  const Player* b;
  std::uint64_t key;
};

/// The cells of a board that hold a mark, as the kernels take them.
[[nodiscard]] std::vector<std::uint64_t> cells_with(const Board& board, Mark mark);

/// `run_turn`'s view of a plain board.
struct BoardView {
  const Board& board;
  Mark mine;

  [[nodiscard]] bool taken(int cell) const { return board[cell] != Mark::empty; }
  [[nodiscard]] int owner(int cell) const {
    return !taken(cell) ? 0 : board[cell] == mine ? 1 : board[cell] == Mark::rock ? 3 : 2;
  }
};

class Referee {
 public:
  /// Throws InputError if the rules make no sense.
  Referee(const Game& game, Isa isa);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;

  /// With its opening definite.
  [[nodiscard]] const Game& game() const { return game_; }

  /// Plays on the calling thread, and gives two results for each pairing. It allocates only to draw arenas and to keep
  /// `moves`, if that is given: two for each pairing.
  void play(std::span<const Pairing> pairings, std::span<GameResult> results, std::span<Moves> moves = {}) const;

  /// Plays pairings 0..count in parallel, and hands each pair's two results to `take`, on any thread. Progress counts
  /// games. Each `grain` pairings in a row have players of their own.
  void play_all(std::int64_t count, const std::function<Pairing(std::int64_t)>& pairing,
                const std::function<void(std::int64_t first, std::span<const GameResult>)>& take,
                const Context& context, std::int64_t grain = 1) const;

  /// The cells among which a player chooses at random. It must not be a classic program.
  void best_cells(const Player& player, std::span<const PositionCode> positions) const;
  void best_cells(const Player& player, const PositionCode& position) const { best_cells(player, {&position, 1}); }

  /// A rater's rating of each empty cell, with `mine` to move.
  [[nodiscard]] std::vector<std::int16_t> ratings(const Player& rater, const Board& board, Mark mine) const;

  /// One turn on a plain board, which it leaves unmarked. `machine` is a classic program's memory.
  [[nodiscard]] int choose(const Player& player, Machine& machine, const Board& board, Mark mine,
                           std::uint64_t random) const;

 private:
  [[nodiscard]] std::vector<std::uint64_t> best_on(const Player& player, const Board& board, Mark mine,
                                                   std::int16_t* ratings) const;

  Game game_;
  const GameKernels& kernels_;
  std::vector<std::uint64_t> open_;
  std::vector<std::int8_t> masks_;
  std::vector<int> distances_;
  std::vector<std::uint16_t> sources_;
  BoardCode code_{};
};

}  // namespace doline
