#include "evolve/play/trace.hpp"

#include <fmt/format.h>

#include <tuple>

#include "evolve/kind/policy.hpp"
#include "evolve/play/referee.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

std::string rating_table(const std::vector<std::int16_t>& ratings, const Board& board, Variant variant) {
  std::string text = "  ratings\n";
  for (int cell = 0; cell < board.size.cells(); ++cell) {
    text += board[cell] == Mark::empty && landing_cell(board, cell, variant) == cell
                ? fmt::format("{:>5}", ratings[static_cast<std::size_t>(cell)])
                : fmt::format("{:>5}", letter_of(board[cell]));
    if ((cell + 1) % board.size.width == 0) text += '\n';
  }
  return text;
}

/// What the player can tell of its turn.
std::string account_of(const Referee& referee, const Player& player, Memory& memory, const Board& board, Mark mine) {
  const PlayerCode& code = referee.code_of(player);
  if (code.rates) return rating_table(referee.ratings(player, board, mine), board, referee.game().variant);
  std::string trace;
  if (code.remembers)
    std::ignore = player.policy().take_turn(referee.geometry(), memory, CellSets(board, mine).view(), &trace);
  return trace;
}

}  // namespace

void trace_game(const Referee& referee, const Player& a, const Player& b, const GameRecord& game,
                const std::function<void(std::string_view)>& write) {
  Board board = game.start;
  std::array<Memory, 2> memories{};
  for (int turn = 0; const int cell : game.moves) {
    const int side = (turn + game.first) % 2;
    const Mark mine = mark_of(turn % 2);
    const Player& player = side == 0 ? a : b;
    const bool opening = turn++ < game.opening;
    const Point at = board.place_of(cell);
    write(fmt::format("turn {}: {} ({}) {}{}\n", turn, "AB"[side], letter_of(mine),
                      cell == no_cell ? "passes" : fmt::format("marks ({}, {})", at.x, at.y),
                      opening ? " in the opening" : ""));
    if (!opening) write(account_of(referee, player, memories.at(static_cast<std::size_t>(side)), board, mine));
    if (cell != no_cell) board[cell] = mine;
    if (turn >= game.opening) write(to_string(board) + '\n');
  }
  write(fmt::format("A has {}, and B has {}.\n", counted(game.points[0], "point"), game.points[1]));
}

}  // namespace doline
