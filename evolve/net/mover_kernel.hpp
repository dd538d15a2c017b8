// A net's moves in a match: the best by its values, or by looking ahead.
#pragma once

#include "evolve/net/view_kernel.hpp"
#include "evolve/table/variant_kernel.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline::DOLINE_ISA {

inline constexpr int beyond_any_value = 1 << 30;

/// Alpha-beta over each side's few best moves.
class NetSearch {
 public:
  NetSearch(const BoardCode& board, const NetCode& net, const PositionCode& position)
      : board_(board), words_((board.width * board.height + 63) / 64) {
    for (int i = 0; i < words_; ++i) {
      empty_[i] = position.empty[i];
      marks_[0][i] = position.mine[i];
      marks_[1][i] = position.theirs[i];
    }
    views_[0].start(board, net, position.mine, position.theirs, empty_);
    views_[1].start(board, net, position.theirs, position.mine, empty_);
  }

  struct Move {
    int cell;
    int value;
  };

  /// Its cell is -1 if the board is full.
  Move best_move(int side, int depth, int alpha, int beta) {
    if (depth > 3) stop_if_interrupted();
    const std::uint64_t* const cells = landing_cells(board_, empty_, words_, room_);
    if (const int cell = winning_cell(side, cells); cell >= 0) return {cell, beyond_any_value / 2 + depth};
    Move moves[falling_breadth + 1];
    int count = 0;
    const int wanted = depth == 1 ? 1 : board_.gravity ? falling_breadth : breadth;
    views_[side].value_moves(cells, words_, [&](int cell, int value) {
      int place = count;
      for (; place > 0 && moves[place - 1].value < value; --place) moves[place] = moves[place - 1];
      moves[place] = {cell, value};
      count += count < wanted ? 1 : 0;
    });
    if (count == 0) return {-1, 0};
    if (depth == 1) return moves[0];

    Move best{moves[0].cell, -beyond_any_value};
    for (int i = 0; i < count && best.value < beta; ++i) {
      change(side, moves[i].cell, 1);
      const Move reply = best_move(side ^ 1, depth - 1, -beta, best.value > alpha ? -best.value : -alpha);
      change(side, moves[i].cell, -1);
      const int value = reply.cell >= 0 ? -reply.value : board_.first_wins ? 0 : moves[i].value;
      if (value > best.value) best = {moves[i].cell, value};
    }
    return best;
  }

 private:
  static constexpr int breadth = 6;
  static constexpr int falling_breadth = 8;

  /// One of those that ends the game with a line, or -1.
  [[nodiscard]] int winning_cell(int side, const std::uint64_t* cells) const {
    for (int word = 0; board_.first_wins && word < words_; ++word) {
      for (std::uint64_t rest = cells[word]; rest != 0; rest &= rest - 1) {
        if (const int cell = 64 * word + __builtin_ctzll(rest); lines_through(board_, marks_[side], cell) > 0)
          return cell;
      }
    }
    return -1;
  }

  void change(int side, int cell, int sign) {
    toggle(empty_, cell);
    toggle(marks_[side], cell);
    views_[side].mark(cell, sign * my_state);
    views_[side ^ 1].mark(cell, sign * their_state);
  }

  const BoardCode& board_;
  int words_;
  std::uint64_t empty_[max_board_words];
  std::uint64_t marks_[2][max_board_words];
  std::uint64_t room_[max_board_words];
  NetView views_[2];
};

/// A net's view through one game, so that a turn costs only what has changed since its last.
class NetNotes {
 public:
  NetView& view_of(const BoardCode& board, const NetCode& net, const PositionCode& position) {
    if (!started_) view_.start(board, net, position.mine, position.theirs, position.empty);
    for (int word = 0; 64 * word < board.width * board.height; ++word) {
      for (std::uint64_t cells = started_ ? empty_[word] & ~position.empty[word] : 0; cells != 0; cells &= cells - 1) {
        const int cell = 64 * word + __builtin_ctzll(cells);
        view_.mark(cell, their_state + static_cast<int>(contains(position.mine, cell)) * (my_state - their_state));
      }
      empty_[word] = position.empty[word];
    }
    started_ = true;
    return view_;
  }

 private:
  bool started_ = false;
  std::uint64_t empty_[max_board_words];
  NetView view_;
};

/// Its ratings are in hundredths of a point, and do not look ahead.
[[gnu::noinline, gnu::flatten]] inline void best_by_value(const BoardCode& board, const NetCode& net,
                                                          const PositionCode& position, NetNotes& notes) {
  const int words = (board.width * board.height + 63) / 64;
  NetView& view = notes.view_of(board, net, position);
  int values[64 * max_board_words];
  int top = -beyond_any_value;
  const std::uint64_t* const landing = landing_cells(board, position.empty, words, position.best);
  view.value_moves(landing, words, [&](int cell, int value) {
    values[cell] = value;
    top = value > top ? value : top;
  });
  for (int word = 0; word < words; ++word) {
    std::uint64_t best = 0;
    for (std::uint64_t cells = landing[word]; cells != 0; cells &= cells - 1) {
      const int cell = 64 * word + __builtin_ctzll(cells);
      best |= static_cast<std::uint64_t>(values[cell] == top) << (cell & 63);
      if (position.ratings == nullptr) continue;
      const int rating = values[cell] * 100 / net_point;
      position.ratings[cell] = static_cast<std::int16_t>(rating > 9999 ? 9999 : rating < -9999 ? -9999 : rating);
    }
    position.best[word] = best;
  }
}

[[gnu::noinline]] inline void best_by_search(const BoardCode& board, const NetCode& net, const PositionCode& position) {
  NetSearch search(board, net, position);
  const int cell = search.best_move(0, net.depth, -beyond_any_value, beyond_any_value).cell;
  for (int word = 0; 64 * word < board.width * board.height; ++word) position.best[word] = 0;
  if (cell >= 0) toggle(position.best, cell);
}

inline void net_cells(const BoardCode& board, const PlayerCode& player, const PositionCode& position, NetNotes& notes) {
  const auto& net = static_cast<const NetCode&>(player);
  if (net.depth == 1 || position.ratings != nullptr) best_by_value(board, net, position, notes);
  if (net.depth > 1) best_by_search(board, net, position);
}

/// For a position alone.
[[gnu::noinline]] inline void net_cells(const BoardCode& board, const PlayerCode& player,
                                        const PositionCode& position) {
  NetNotes notes;
  net_cells(board, player, position, notes);
}

}  // namespace doline::DOLINE_ISA
