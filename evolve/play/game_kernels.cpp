// Playing games, each in the way that suits its players. Compiled once per instruction set.
#include "evolve/table/codes.hpp"

#include "evolve/table/table_kernel.hpp"
#ifndef DOLINE_SCALAR
#include "evolve/rater/lanes_kernel.hpp"
#endif

namespace doline::DOLINE_ISA {
namespace {

bool has_rater(const PairCode& pair) {
  return pair.players[0]->style == Style::rater || pair.players[1]->style == Style::rater;
}

/// Any number of positions.
void rate(const BoardCode& board, const PlayerCode& player, const PositionCode* positions, int count) {
  int done = 0;
#ifndef DOLINE_SCALAR
  // Lanes cost the same however few are in use.
  constexpr int games = LaneRating::games;
  for (; board.width * board.height <= 64 && 4 * (count - done) > games; done += games)
    rate_in_lanes(board, player, positions + done, count - done < games ? count - done : games);
#endif
  for (const int games_in_row = boards_in_row(board); done < count; done += games_in_row)
    rate_in_rows(board, player, positions + done, count - done < games_in_row ? count - done : games_in_row);
}

void best_cells_of_all(const BoardCode& board, const PlayerCode& player, const PositionCode* positions, int count) {
  if (player.style == Style::rater && count > 1) return rate(board, player, positions, count);
  for (int i = 0; i < count; ++i) best_cells(board, player, positions[i]);
}

/// Games with a rater go in step: each player in turn moves in all its games at once.
template <int capacity, int most_games>
class GamesInStep {
 public:
  explicit GamesInStep(const BoardCode& board) : board_(board) {}

  void play(const PairCode& pair, int game, GameResult& result) {
    if (count_ == most_games) finish();
    tables_[count_++].start(board_, pair, game, result);
  }

  void finish() {
    if (count_ == 0) return;
    group_by_player();
    for (int seats = 2 * count_; seats > 0;) seats = take_turns(seats);
    for (int i = 0; i < count_; ++i) tables_[i].finish(board_);
    count_ = 0;
  }

 private:
  struct Seat {
    const PlayerCode* player;
    std::int32_t table;
    std::int32_t side;
  };

  /// A counting sort by a hash of the player, so that its seats nearly always lie together.
  void group_by_player() {
    constexpr int bits = 12;
    const auto bucket = [&](int seat) {
      return (reinterpret_cast<std::uintptr_t>(&tables_[seat / 2].player(seat % 2)) * golden_gamma) >> (64 - bits);
    };
    std::int16_t starts[(1 << bits) + 1] = {};
    for (int i = 0; i < 2 * count_; ++i) ++starts[bucket(i) + 1];
    for (int i = 0; i < 1 << bits; ++i) starts[i + 1] = static_cast<std::int16_t>(starts[i + 1] + starts[i]);
    for (int i = 0; i < 2 * count_; ++i) seats_[starts[bucket(i)]++] = {&tables_[i / 2].player(i % 2), i / 2, i % 2};
  }

  /// Returns the number of seats that remain.
  int take_turns(int seats) {
    constexpr int most = 96;
    int kept = 0;
    for (int next = 0; next < seats;) {
      const PlayerCode& player = *seats_[next].player;
      Table<capacity>* batch[most];
      PositionCode positions[most];
      int size = 0;
      for (; next < seats && size < most && seats_[next].player == &player; ++next) {
        const Seat seat = seats_[kept] = seats_[next];
        Table<capacity>& table = tables_[seat.table];
        batch[size] = &table;
        positions[size] = table.position();
        kept += table.over() ? 0 : 1;
        size += !table.over() && table.side() == seat.side ? 1 : 0;
      }
      if (player.style == Style::rater) rate(board_, player, positions, size);
      for (int i = 0; i < size; ++i) {
        player.style == Style::rater ? batch[i]->move_as_rated(player) : batch[i]->take_turn(board_);
        batch[i]->skip_if_decided(board_);
      }
    }
    return kept;
  }

  const BoardCode& board_;
  Table<capacity> tables_[most_games];
  Seat seats_[2 * most_games];
  int count_ = 0;
};

/// Each game is played straight through.
template <int capacity>
struct GamesInTurn {
  const BoardCode& board;

  void play(const PairCode& pair, int game, GameResult& result) const {
    Table<capacity> table;
    table.start(board, pair, game, result);
    while (!table.over()) table.take_turn(board);
    table.finish(board);
  }

  void finish() const {}
};

struct Span {
  const PairCode* pairs;
  int count;
  GameResult* results;
};

/// Plays the pairs that have a rater, or those that have none.
template <class Games>
[[gnu::noinline]] void play_some(const Span& span, bool raters, const BoardCode& board) {
  Games games{board};
  for (int i = 0; i < span.count; ++i) {
    for (int game = 0; game < 2 && has_rater(span.pairs[i]) == raters; ++game)
      games.play(span.pairs[i], game, span.results[2 * i + game]);
  }
  games.finish();
}

void play_pairs(const BoardCode& board, const PairCode* pairs, int count, GameResult* results) {
  const Span span{pairs, count, results};
  if (board.width * board.height <= 64) {
    play_some<GamesInStep<1, 2 * max_pairs_at_once>>(span, true, board);
    play_some<GamesInTurn<1>>(span, false, board);
  } else {
    play_some<GamesInStep<max_board_words, 32>>(span, true, board);
    play_some<GamesInTurn<max_board_words>>(span, false, board);
  }
}

constexpr GameKernels game_kernels{Isa::DOLINE_ISA, play_pairs, best_cells_of_all};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::GameKernels& doline::compiled_kernels<doline::GameKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::game_kernels;
}
