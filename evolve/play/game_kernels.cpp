// Playing games, each in the way that suits its players. Compiled once per instruction set.
#include "evolve/play/movers_kernel.hpp"
#include "evolve/table/table_kernel.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline::DOLINE_ISA {
namespace {

bool goes_in_step(const PairCode& pair) { return pair.players[0]->in_step || pair.players[1]->in_step; }

template <int capacity>
DOLINE_INLINE void take_turn(const BoardCode& board, Table<capacity>& table, Notes* notes) {
  const PlayerCode& player = table.mover();
  if (player.remembers) return table.move_as(own_turn(player, table));
  best_cells(board, player, table.position(), notes[table.side()]);
  table.move_among_best(player);
}

/// Each player in turn moves in all its games at once.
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
    for (int seats = 2 * count_; seats > 0; seats = take_turns(seats)) stop_if_interrupted();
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

  DOLINE_INLINE void move_in_all(const PlayerCode& player, Table<capacity>* const* tables,
                                 const PositionCode* positions, int count) {
    if (player.remembers) {
      for (int i = 0; i < count; ++i) tables[i]->move_as(own_turn(player, *tables[i]));
      return;
    }
    best_cells(board_, player, positions, count);
    for (int i = 0; i < count; ++i) {
      tables[i]->move_among_best(player);
      tables[i]->skip_if_decided(board_);
    }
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
        const Seat seat = seats_[next];
        Table<capacity>& table = tables_[seat.table];
        // Every seat is written down, and the counts decide which ones stay: a branch would be mispredicted.
        seats_[kept] = seat;
        batch[size] = &table;
        positions[size] = table.position();
        const bool playing = !table.over();
        const bool to_move = playing && table.side() == seat.side;
        kept += playing ? 1 : 0;
        size += to_move ? 1 : 0;
      }
      move_in_all(player, batch, positions, size);
    }
    return kept;
  }

  const BoardCode& board_;
  Table<capacity> tables_[most_games];
  Seat seats_[2 * most_games];
  int count_ = 0;
};

/// Each game is played straight through. If its turns may be `slow`, it can be interrupted between them.
template <int capacity, bool slow>
struct GamesInTurn {
  const BoardCode& board;

  void play(const PairCode& pair, int game, GameResult& result) const {
    Table<capacity> table;
    table.start(board, pair, game, result);
    Notes notes[2];
    while (!table.over()) {
      if constexpr (slow) stop_if_interrupted();
      take_turn(board, table, notes);
    }
    table.finish(board);
  }

  void finish() const {}
};

struct Span {
  const PairCode* pairs;
  int count;
  GameResult* results;
};

/// A large population does not fit in the caches.
DOLINE_INLINE void fetch_ahead(const PairCode& pair) {
  for (const PlayerCode* player : pair.players) {
    for (int at = 0; at < player->hot_bytes; at += 64) __builtin_prefetch(static_cast<const char*>(player->hot) + at);
  }
}

/// Plays the pairs that go in step, or those that do not.
template <class Games>
[[gnu::noinline]] void play_some(const Span& span, bool in_step, const BoardCode& board) {
  Games games{board};
  for (int i = 0; i < span.count; ++i) {
    if (goes_in_step(span.pairs[i]) != in_step) continue;
    if (i + 1 < span.count) fetch_ahead(span.pairs[i + 1]);
    for (int game = 0; game < 2; ++game) {
      if (game != span.pairs[i].left_out) games.play(span.pairs[i], game, span.results[2 * i + game]);
    }
  }
  games.finish();
}

bool has_slow_turns(const Span& span) {
  int effort = 0;
  for (int i = 0; i < span.count; ++i) effort |= span.pairs[i].players[0]->effort | span.pairs[i].players[1]->effort;
  return effort >= 4096;
}

void play_pairs(const BoardCode& board, const PairCode* pairs, int count, GameResult* results) {
  const Span span{pairs, count, results};
  if (board.width * board.height <= 64) {
    play_some<GamesInStep<1, 2 * max_pairs_at_once>>(span, true, board);
    const bool slow = has_slow_turns(span);
    (slow ? play_some<GamesInTurn<1, true>> : play_some<GamesInTurn<1, false>>)(span, false, board);
  } else {
    play_some<GamesInStep<max_board_words, 32>>(span, true, board);
    play_some<GamesInTurn<max_board_words, true>>(span, false, board);
  }
}

constexpr GameKernels game_kernels{Isa::DOLINE_ISA, play_pairs, best_cells};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::GameKernels& doline::compiled_kernels<doline::GameKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::game_kernels;
}
