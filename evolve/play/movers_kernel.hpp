// The table of kinds as the kernels have it: a line for each style. It is fixed when they are compiled, so that a turn
// of a few nanoseconds needs no call through a pointer.
#pragma once

#include "evolve/classic/mover_kernel.hpp"
#include "evolve/net/mover_kernel.hpp"
#include "evolve/play/greedy_kernel.hpp"
#include "evolve/rater/mover_kernel.hpp"
#include "evolve/table/oracle_code.hpp"
#include "evolve/table/table_kernel.hpp"

namespace doline::DOLINE_ISA {

DOLINE_INLINE void oracle_cells(const PlayerCode& code, const PositionCode& position) {
  const auto& player = static_cast<const OracleCode&>(code);
  player.advise(player.oracle, position);
}

DOLINE_INLINE void all_cells(const BoardCode& board, const PositionCode& position) {
  const int words = (board.width * board.height + 63) / 64;
  const std::uint64_t* const cells = landing_cells(board, position.empty, words, position.best);
  for (int i = 0; i < words; ++i) position.best[i] = cells[i];
}

/// For a player without a memory.
inline void best_cells(const BoardCode& board, const PlayerCode& player, const PositionCode* positions, int count) {
  const auto in_each = [&](auto choose) {
    for (int i = 0; i < count; ++i) choose(positions[i]);
  };
  switch (player.style) {
    case Style::rater: return rater_cells(board, player, positions, count);
    case Style::net: return in_each([&](const PositionCode& position) { net_cells(board, player, position); });
    case Style::greedy:
    case Style::plain_greedy: {
      const bool wins_or_blocks = board.first_wins && player.style == Style::greedy;
      return in_each([&](const PositionCode& position) { greedy_cells(board, position, wins_or_blocks); });
    }
    case Style::oracle: return in_each([&](const PositionCode& position) { oracle_cells(player, position); });
    default: return in_each([&](const PositionCode& position) { all_cells(board, position); });
  }
}

/// What a player may keep through one game, only to save work.
using Notes = NetNotes;

DOLINE_INLINE void best_cells(const BoardCode& board, const PlayerCode& player, const PositionCode& position,
                              Notes& notes) {
  if (player.style == Style::net) return net_cells(board, player, position, notes);
  best_cells(board, player, &position, 1);
}

/// For a player that `remembers`.
template <int capacity>
DOLINE_INLINE Turn own_turn(const PlayerCode& player, Table<capacity>& table) {
  return classic_turn(player, table.memory(), table.view(), table.counts_instructions());
}

}  // namespace doline::DOLINE_ISA
