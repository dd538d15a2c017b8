// The built-in player `greedy`.
#pragma once

#include "evolve/table/cell_set.hpp"
#include "evolve/table/variant_kernel.hpp"

namespace doline::DOLINE_ISA {

/// Adds the worth of the windows in one row, column or diagonal to its cells. Both the window's counts and the sum of
/// the windows through a cell slide along, so the length of a line costs nothing.
template <class Worth>
DOLINE_INLINE void add_windows(const std::uint32_t* marks, Worth* worth, int gap, int length, int line) {
  Worth windows[64];
  Worth through = 0;
  std::uint32_t counts = 0;
  for (int i = 0; i < line - 1; ++i) counts += marks[i * gap];
  for (int i = 0; i < length; ++i) {
    windows[i] = 0;
    if (i + line <= length) {
      counts += marks[(i + line - 1) * gap];
      const std::uint32_t mine = counts & 0xff;
      const std::uint32_t theirs = (counts >> 8) & 0xff;
      windows[i] = (static_cast<Worth>(counts == mine) << mine) + (static_cast<Worth>(counts == theirs << 8) << theirs);
      counts -= marks[i * gap];
    }
    through += windows[i] - (i >= line ? windows[i - line] : 0);
    worth[i * gap] += through;
  }
}

/// If any move would complete a line of these marks, makes all other moves worthless and returns true.
template <class Worth>
bool keep_completing_moves(const BoardCode& board, const std::uint64_t* marks, Worth* worth) {
  const int cells = board.width * board.height;
  // A window that lacks one mark gives its cell this much, so few cells need a closer look.
  const Worth nearly_full = Worth{1} << (board.line - 1);
  const auto completes = [&](int cell) { return worth[cell] >= nearly_full && lines_through(board, marks, cell) > 0; };
  int first = 0;
  while (first < cells && !completes(first)) ++first;
  if (first == cells) return false;
  for (int cell = 0; cell < cells; ++cell) worth[cell] = completes(cell) ? worth[cell] : 0;
  return true;
}

template <class Worth>
void weigh_windows(const BoardCode& board, const PositionCode& position, bool wins_or_blocks) {
  const int cells = board.width * board.height;
  std::uint32_t
      marks[64 * max_board_words];  // A byte each for mine, theirs and rock, so that one sum counts all three.
  Worth worth[64 * max_board_words];
  for (int cell = 0; cell < cells; ++cell) {
    const auto mine = static_cast<std::uint32_t>(contains(position.mine, cell));
    const auto theirs = static_cast<std::uint32_t>(contains(position.theirs, cell));
    const auto empty = static_cast<std::uint32_t>(contains(position.empty, cell));
    marks[cell] = mine | theirs << 8 | (1 - mine - theirs - empty) << 16;
    worth[cell] = 0;
  }
  for (int y = 0; y < board.height && board.line <= board.width; ++y) {
    add_windows(marks + y * board.width, worth + y * board.width, 1, board.width, board.line);
  }
  for (int x = 0; x < board.width && board.line <= board.height; ++x) {
    add_windows(marks + x, worth + x, board.width, board.height, board.line);
  }
  for (int start = 1 - board.height; board.diagonals && start < board.width; ++start) {
    const int x = start > 0 ? start : 0;
    const int y = x - start;
    const int length = board.width - x < board.height - y ? board.width - x : board.height - y;
    if (length < board.line) continue;
    const int falling = y * board.width + x;
    const int rising = y * board.width + board.width - 1 - x;
    add_windows(marks + falling, worth + falling, board.width + 1, length, board.line);
    add_windows(marks + rising, worth + rising, board.width - 1, length, board.line);
  }
  // A cell above an empty one is no move.
  for (int cell = 0; board.gravity && cell + board.width < cells; ++cell)
    marks[cell] |= marks[cell + board.width] == 0 ? 1U : 0U;
  for (int cell = 0; cell < cells; ++cell) worth[cell] = marks[cell] == 0 ? worth[cell] + 1 : 0;
  if (wins_or_blocks && !keep_completing_moves(board, position.mine, worth))
    keep_completing_moves(board, position.theirs, worth);
  Worth top = 0;
  for (int cell = 0; cell < cells; ++cell) top = worth[cell] > top ? worth[cell] : top;
  for (int first = 0; first < cells; first += 64) {
    std::uint64_t best = 0;
    for (int i = 0; i < 64 && first + i < cells; ++i) best |= static_cast<std::uint64_t>(worth[first + i] == top) << i;
    position.best[first / 64] = best;
  }
}

/// The moves of the highest worth. If it `wins_or_blocks`, only those that make a line count, or else those that stop
/// one.
inline void greedy_cells(const BoardCode& board, const PositionCode& position, bool wins_or_blocks) {
  __extension__ using Wide = unsigned __int128;
  (board.line <= 24 ? weigh_windows<std::uint32_t> : weigh_windows<Wide>)(board, position, wins_or_blocks);
}

}  // namespace doline::DOLINE_ISA
