// The rules in which other games differ from the original one, on sets of cells.
#pragma once

#include "evolve/table/cell_set.hpp"
#include "evolve/table/codes.hpp"

namespace doline::DOLINE_ISA {

DOLINE_INLINE bool is_varied(const BoardCode& board) {
  return board.diagonals || board.gravity || board.first_wins || board.exact_line;
}

/// The cells on which a mark can come to rest. With gravity they are written to `room`.
DOLINE_INLINE const std::uint64_t* landing_cells(const BoardCode& board, const std::uint64_t* empty, int words,
                                                 std::uint64_t* room) {
  if (!board.gravity) return empty;
  for (int i = 0; i < words; ++i) {
    const std::uint64_t next = i + 1 < words ? empty[i + 1] : 0;
    room[i] = empty[i] & ~(empty[i] >> (board.width - 1) >> 1 | next << (64 - board.width));
  }
  return room;
}

DOLINE_INLINE int landing_cell(const BoardCode& board, const std::uint64_t* empty, int cell) {
  const int bottom_row = board.width * (board.height - 1);
  while (board.gravity && cell < bottom_row && contains(empty, cell + board.width)) cell += board.width;
  return cell;
}

/// The lines that a mark on the cell would add. Where they must be exact, it may also spoil some.
inline int lines_through(const BoardCode& board, const std::uint64_t* marks, int cell) {
  constexpr int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
  const int row = cell / board.width;
  const int column = cell - row * board.width;
  const int longest = board.exact_line ? board.line + 1 : board.line - 1;
  const auto run_from = [&](int dx, int dy) {
    int run = 0;
    for (int x = column + dx, y = row + dy; run < longest; x += dx, y += dy, ++run) {
      if (x < 0 || x >= board.width || y < 0 || y >= board.height || !contains(marks, y * board.width + x)) break;
    }
    return run;
  };
  int lines = 0;
  for (int way = 0; way < (board.diagonals ? 4 : 2); ++way) {
    const int ahead = run_from(steps[way][0], steps[way][1]);
    const int behind = run_from(-steps[way][0], -steps[way][1]);
    const int windows = ahead + behind + 2 - board.line;
    if (board.exact_line) {
      lines += int{windows == 1} - int{ahead == board.line} - int{behind == board.line};
    } else {
      lines += windows > 0 ? windows : 0;
    }
  }
  return lines;
}

}  // namespace doline::DOLINE_ISA
