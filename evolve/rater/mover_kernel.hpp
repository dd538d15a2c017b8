// A rater's best cells in any number of positions, by whichever kernel suits them.
#pragma once

#include "evolve/rater/rows_kernel.hpp"
#ifndef DOLINE_SCALAR
#include "evolve/rater/lanes_kernel.hpp"
#endif

namespace doline::DOLINE_ISA {

inline void rater_cells(const BoardCode& board, const PlayerCode& code, const PositionCode* positions, int count) {
  const auto& player = static_cast<const RaterCode&>(code);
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

}  // namespace doline::DOLINE_ISA
