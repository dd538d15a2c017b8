// One game under way.
#pragma once

#include "evolve/table/variant_kernel.hpp"
#include "kernels/random/mix.hpp"

namespace doline::DOLINE_ISA {

/// On a board of at most `capacity` words. Sides are the pair's players; the game's number decides who begins.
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
    slipping_ = pair.slip == 0 ? -1 : pair.only_b_slips ? 1 : game ^ static_cast<int>(draw(pair.key, 3) & 1);
    passes_ = 0;
    left_ = 0;
    for (int i = 0; i < words(); ++i) {
      marks_[0][i] = marks_[1][i] = 0;
      empty_[i] = pair.open[i];
      left_ += __builtin_popcountll(empty_[i]);
    }
    memories_[0] = memories_[1] = {};
    key_ = draw(pair.key, 0);
    varied_ = is_varied(board) ? &board : nullptr;
    if (pair.opening != nullptr) {
      open_as_given();
    } else if (varied_ != nullptr) {
      open_varied();
    } else {
      for (int i = 0; i < board.opening && left_ > 0; ++i) move_among(empty_);
    }
    key_ = draw(pair.key, 1 + static_cast<std::uint64_t>(game));
  }

  [[nodiscard]] bool over() const { return left_ == 0 || passes_ == 2; }
  [[nodiscard]] bool counts_instructions() const { return pair_->counted; }
  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] const PlayerCode& player(int side) const { return *pair_->players[side]; }
  [[nodiscard]] const PlayerCode& mover() const { return player(side_); }
  [[nodiscard]] PositionCode position() { return {marks_[side_], marks_[side_ ^ 1], empty_, best_, nullptr}; }
  [[nodiscard]] DOLINE_INLINE BitView<capacity> view() const { return {marks_[side_], marks_[side_ ^ 1], empty_}; }
  [[nodiscard]] Memory& memory() { return memories_[side_]; }

  /// After the mover has given its best cells in `position`.
  DOLINE_INLINE void move_among_best(const PlayerCode& mover) {
    count_moves(mover, side_, 1);
    if (slips()) return move_anywhere();
    move_among(best_);
  }

  DOLINE_INLINE void move_as(const Turn turn) {
    result_->instructions[side_] += turn.instructions;
    result_->refused[side_] += turn.refused;
    result_->out_of_fuel[side_] += turn.out_of_fuel ? 1 : 0;
    if (turn.cell >= 0 && slips()) return move_anywhere();
    move(turn.cell);
  }

  /// Once nobody can make another line, the rest of a game is a formality, unless somebody may pass or the moves are
  /// wanted. This counts its turns without playing them.
  DOLINE_INLINE void skip_if_decided(const BoardCode& board) {
    if (2 * left_ > board.width * board.height) return;  // Hardly any game is decided so early.
    if (capacity > 1 || varied_ != nullptr || may_score(board, 0) || may_score(board, 1) || moves_ != nullptr) return;
    if (player(0).remembers || player(1).remembers) return;
    count_moves(mover(), side_, (left_ + 1) / 2);
    count_moves(player(side_ ^ 1), side_ ^ 1, left_ / 2);
    result_->turns += left_;
    left_ = 0;
  }

  void finish(const BoardCode& board) {
    for (int side = 0; side < 2 && varied_ == nullptr; ++side) result_->points[side] = points(board, marks_[side]);
  }

 private:
  /// The first cells of windows.
  struct Lines {
    std::uint64_t across;
    std::uint64_t down;
  };

  [[nodiscard]] int words() const { return capacity == 1 ? 1 : words_; }
  [[nodiscard]] static int within(int cell) { return capacity == 1 ? cell & 63 : cell; }

  DOLINE_INLINE void count_moves(const PlayerCode& player, int side, int turns) {
    result_->instructions[side] += turns * player.instructions;
  }

  /// This turn's random bits. The low half decides whether the move slips, and the high half picks a cell.
  [[nodiscard]] DOLINE_INLINE std::uint64_t luck() const {
    return draw(key_, static_cast<std::uint64_t>(result_->turns));
  }

  [[nodiscard]] DOLINE_INLINE bool slips() const {
    return side_ == slipping_ && static_cast<std::uint32_t>(luck()) < pair_->slip;
  }

  DOLINE_INLINE void move_among(const std::uint64_t* cells) { move(any_of(cells, words(), luck())); }

  DOLINE_INLINE void move_anywhere() {
    move_among(varied_ == nullptr ? empty_ : landing_cells(*varied_, empty_, words(), best_));
  }

  /// Its marks stay where they are put, since in that order they might fall too far.
  [[gnu::noinline]] void open_as_given() {
    const BoardCode* const rules = varied_;
    varied_ = nullptr;
    for (int i = 0; i < pair_->opening_marks; ++i) {
      const int cell = pair_->opening[i];
      if (rules != nullptr && !rules->first_wins) result_->points[side_] += lines_through(*rules, marks_[side_], cell);
      move(cell);
    }
    varied_ = rules;
  }

  /// If the first line wins, the opening makes none. It ends early if any move would.
  [[gnu::noinline]] void open_varied() {
    const BoardCode& board = *varied_;
    for (int i = 0; i < board.opening && left_ > 0; ++i) {
      const std::uint64_t* const landing = landing_cells(board, empty_, words(), best_);
      int choices = 0;
      for (int word = 0; word < words(); ++word) choices += __builtin_popcountll(best_[word] = landing[word]);
      int cell = any_of(best_, words(), luck());
      while (board.first_wins && lines_through(board, marks_[side_], cell) > 0) {
        if (--choices == 0) return;
        toggle(best_, within(cell));
        cell = any_of(best_, words(), draw(luck(), static_cast<std::uint64_t>(choices)));
      }
      move(cell);
    }
  }

  /// Lets the mark fall, and counts its lines. Returns its cell.
  [[gnu::noinline]] int place_varied(int cell) {
    cell = landing_cell(*varied_, empty_, cell);
    const int lines = lines_through(*varied_, marks_[side_], cell);
    const bool wins = varied_->first_wins && lines > 0;
    result_->points[side_] += wins ? 1 : lines;
    left_ = wins ? 1 : left_;
    return cell;
  }

  DOLINE_INLINE void move(int cell) {
    if (cell < 0) {
      ++passes_;
      ++result_->passes[side_];
    } else {
      if (varied_ != nullptr) [[unlikely]]
        cell = place_varied(cell);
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

  /// On a board of one word. Runs of cells double in length while they can.
  DOLINE_INLINE static Lines lines_in(const BoardCode& board, std::uint64_t cells) {
    Lines lines{cells, board.line <= board.height ? cells : 0};
    for (int run = 1; run < board.line;) {
      const int more = 2 * run <= board.line ? run : board.line - run;
      lines.across &= lines.across >> more;
      lines.down &= lines.down >> ((more * board.width) & 63);
      run += more;
    }
    return {lines.across & board.window_starts, lines.down};
  }

  [[nodiscard]] DOLINE_INLINE bool may_score(const BoardCode& board, int side) const {
    const Lines made = lines_in(board, *marks_[side]);
    const Lines possible = lines_in(board, *marks_[side] | *empty_);
    return ((made.across ^ possible.across) | (made.down ^ possible.down)) != 0;
  }

  static int points(const BoardCode& board, const std::uint64_t* marks) {
    if constexpr (capacity == 1) {
      const Lines lines = lines_in(board, *marks);
      return __builtin_popcountll(lines.across) + __builtin_popcountll(lines.down);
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
  const PairCode* pair_;
  const BoardCode* varied_;  ///< Null in the original game, whose lines are counted at the end.
  GameResult* result_;
  std::int16_t* moves_;
  std::uint64_t key_;
  int words_;
  int side_;
  int slipping_;  ///< The side whose moves may slip, if either.
  int passes_;
  int left_;
  Memory memories_[2];
};

}  // namespace doline::DOLINE_ISA
