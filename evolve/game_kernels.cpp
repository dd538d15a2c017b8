// Playing games. Compiled once per instruction set.
#include "evolve/game_kernels.hpp"

#include "evolve/greedy_kernel.hpp"
#include "evolve/rater_kernel.hpp"
#include "kernels/mix.hpp"

namespace doline::DOLINE_ISA {
namespace {

void best_cells(const BoardCode& board, const PlayerCode& player, const PositionCode& position) {
  switch (player.style) {
    case Style::rater: return rate(board, player, &position, 1);
    case Style::greedy: return greedy_cells(board, position);
    case Style::oracle:
      *position.best = player.advise(player.oracle, *position.mine, *position.theirs, *position.empty);
      return;
    default:
      for (int i = 0; 64 * i < board.width * board.height; ++i) position.best[i] = position.empty[i];
  }
}

bool has_rater(const PairCode& pair) {
  return pair.players[0].style == Style::rater || pair.players[1].style == Style::rater;
}

/// One game under way, on a board of at most `capacity` words. Sides are the pair's players; the seat decides who
/// begins.
template <int capacity>
class Table {
 public:
  /// Plays the opening, which is the same for both games of a pair.
  void start(const BoardCode& board, const PairCode& pair, int game, GameResult& result) {
    words_ = (board.width * board.height + 63) / 64;
    pair_ = &pair;
    result_ = &result;
    result = {};
    moves_ = pair.moves[game];
    side_ = game;
    passes_ = 0;
    left_ = 0;
    for (int i = 0; i < words(); ++i) {
      marks_[0][i] = marks_[1][i] = 0;
      empty_[i] = pair.open[i];
      left_ += __builtin_popcountll(empty_[i]);
    }
    machines_[0] = machines_[1] = {};
    key_ = draw(pair.key, 0);
    for (int i = 0; i < board.opening && left_ > 0; ++i) move_among(empty_);
    key_ = draw(pair.key, 1 + static_cast<std::uint64_t>(game));
  }

  [[nodiscard]] bool over() const { return left_ == 0 || passes_ == 2; }

  /// Of whoever moves after `turns` more turns.
  [[nodiscard]] const PlayerCode& mover(int turns = 0) const { return pair_->players[side_ ^ (turns & 1)]; }

  [[nodiscard]] PositionCode position() { return {marks_[side_], marks_[side_ ^ 1], empty_, best_, nullptr}; }

  /// After `position` has been rated.
  void move_as_rated() {
    if (mover().style == Style::rater) result_->instructions[side_] += 4 * mover().classic.length;
    move_among(best_);
  }

  DOLINE_INLINE void take_turn(const BoardCode& board) {
    if (mover().style != Style::classic) {
      best_cells(board, mover(), position());
      return move_as_rated();
    }
    Unwatched nobody;
    const Turn turn = run_turn(mover().classic, machines_[side_],
                               BitView<capacity>{marks_[side_], marks_[side_ ^ 1], empty_}, nobody);
    result_->instructions[side_] += turn.instructions;
    result_->refused[side_] += turn.refused;
    result_->out_of_fuel[side_] += turn.out_of_fuel ? 1 : 0;
    move(turn.cell);
  }

  void finish(const BoardCode& board) {
    for (int side = 0; side < 2; ++side) result_->points[side] = points(board, marks_[side]);
  }

 private:
  [[nodiscard]] int words() const { return capacity == 1 ? 1 : words_; }
  [[nodiscard]] static int within(int cell) { return capacity == 1 ? cell & 63 : cell; }

  void move_among(const std::uint64_t* cells) {
    move(any_of(cells, words(), draw(key_, static_cast<std::uint64_t>(result_->turns))));
  }

  DOLINE_INLINE void move(int cell) {
    if (cell < 0) {
      ++passes_;
      ++result_->passes[side_];
    } else {
      passes_ = 0;
      --left_;
      toggle(marks_[side_], within(cell));
      toggle(empty_, within(cell));
    }
    if (moves_ != nullptr) moves_[result_->turns] = static_cast<std::int16_t>(cell);
    result_->hash = (result_->hash + static_cast<std::uint64_t>(cell + 2)) * golden_gamma;
    ++result_->turns;
    side_ ^= 1;
  }

  static int points(const BoardCode& board, const std::uint64_t* marks) {
    if constexpr (capacity == 1) {
      std::uint64_t across = *marks & board.window_starts;
      std::uint64_t down = board.line <= board.height ? *marks : 0;
      for (int i = 1; i < board.line; ++i) {
        across &= *marks >> i;
        down &= *marks >> ((i * board.width) & 63);
      }
      return __builtin_popcountll(across) + __builtin_popcountll(down);
    }
    int total = 0;
    int down[64] = {};
    for (int y = 0; y < board.height; ++y) {
      for (int x = 0, across = 0; x < board.width; ++x) {
        const bool marked = contains(marks, y * board.width + x);
        across = marked ? across + 1 : 0;
        down[x] = marked ? down[x] + 1 : 0;
        total += static_cast<int>(across >= board.line) + static_cast<int>(down[x] >= board.line);
      }
    }
    return total;
  }

  std::uint64_t marks_[2][capacity];
  std::uint64_t empty_[capacity];
  std::uint64_t best_[capacity];
  Machine machines_[2];
  const PairCode* pair_;
  GameResult* result_;
  std::int16_t* moves_;
  std::uint64_t key_;
  int words_;
  int side_;
  int passes_;
  int left_;
};

/// Orders the tables so that those with the same rater to move, `turns` from now, mostly lie together.
template <class Game>
void group_by_mover(Game* tables, int count, int turns, Game** order) {
  constexpr int bits = 11;
  const auto bucket = [&](int i) {
    return (reinterpret_cast<std::uintptr_t>(tables[i].mover(turns).steps) * golden_gamma) >> (64 - bits);
  };
  std::int16_t starts[(1 << bits) + 1] = {};
  for (int i = 0; i < count; ++i) ++starts[bucket(i) + 1];
  for (int i = 0; i < 1 << bits; ++i) starts[i + 1] = static_cast<std::int16_t>(starts[i + 1] + starts[i]);
  for (int i = 0; i < count; ++i) order[starts[bucket(i)]++] = tables + i;
}

/// One turn at every table, in that order. Returns whether any game was still on.
template <class Game>
bool take_turns(const BoardCode& board, Game* const* order, int count) {
  const int most = boards_in_batch(board);
  bool any = false;
  for (int next = 0; next < count;) {
    const PlayerCode& player = order[next]->mover();
    Game* batch[batch_bytes];
    PositionCode positions[batch_bytes];
    int size = 0;
    for (; next < count && size < most && order[next]->mover().steps == player.steps; ++next) {
      Game& table = *order[next];
      if (table.over()) continue;
      any = true;
      if (table.mover().style != Style::rater) {
        table.take_turn(board);
      } else {
        batch[size] = &table;
        positions[size++] = table.position();
      }
    }
    if (size > 0) rate(board, batch[0]->mover(), positions, size);
    for (int i = 0; i < size; ++i) batch[i]->move_as_rated();
  }
  return any;
}

/// Games with a rater go in step, turn by turn, so that a rater moves in many at once. The others are played straight
/// through.
template <int capacity, int most_pairs>
[[gnu::noinline]] void play_on(const BoardCode& board, const PairCode* pairs, int count, GameResult* results) {
  using Game = Table<capacity>;
  for (int next = 0; next < count;) {
    Game tables[2 * most_pairs];
    int waiting = 0;
    for (; next < count && waiting < 2 * most_pairs; ++next) {
      const PairCode& pair = pairs[next];
      const bool in_step = has_rater(pair);
      for (int game = 0; game < 2; ++game) {
        Game& table = tables[waiting];
        table.start(board, pair, game, results[2 * next + game]);
        if (in_step) {
          ++waiting;
          continue;
        }
        while (!table.over()) table.take_turn(board);
        table.finish(board);
      }
    }
    if (waiting == 0) continue;
    Game* order[2][2 * most_pairs];
    for (int turns = 0; turns < 2; ++turns) group_by_mover(tables, waiting, turns, order[turns]);
    for (int turn = 0; take_turns(board, order[turn & 1], waiting);) ++turn;
    for (int i = 0; i < waiting; ++i) tables[i].finish(board);
  }
}

void play_pairs(const BoardCode& board, const PairCode* pairs, int count, GameResult* results) {
  (board.width * board.height <= 64 ? play_on<1, max_pairs_at_once> : play_on<max_board_words, 16>)(board, pairs, count,
                                                                                                    results);
}

constexpr GameKernels game_kernels{Isa::DOLINE_ISA, play_pairs, best_cells};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::GameKernels& doline::compiled_kernels<doline::GameKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::game_kernels;
}
