#include "evolve/play/trace.hpp"

#include <fmt/format.h>
#include "evolve/play/referee.hpp"
#include "kernels/base/setting.hpp"

namespace doline {
namespace {

/// Notes the first calls of a turn, and the last.
struct CallLog {
  static constexpr int most = 12;

  const ClassicCode& program;
  const Board& board;
  std::string text{};
  std::string last{};
  int calls = 0;

  void called(const Instruction& call, const Machine& after, int cell) {
    const Point at = cell < 0 ? Point() : board.place_of(cell);
    const std::string where = cell < 0 ? "off the board" : fmt::format("cell ({}, {})", at.x, at.y);
    std::string outcome = fmt::format("{} by {}", program.width, program.height);
    if (call.op == Op::look) outcome = fmt::format("{} gives {}", where, after.r[call.a]);
    if (call.op == Op::place) {
      const bool legal = cell >= 0 && board[cell] == Mark::empty;
      outcome = fmt::format("at {},{}: {}{}", after.r[call.a], after.r[call.b], where,
                            legal      ? ""
                            : cell < 0 ? ", refused"
                                       : " is full, refused");
    }
    last = fmt::format("  {:>4}  {:<15}{}\n", &call - program.code, to_string(Kind::classic, call), outcome);
    if (++calls <= most) text += std::exchange(last, "");
  }
  static bool stop_at_jump(const Machine& /*machine*/, int /*target*/) { return false; }
};

std::string classic_details(const ClassicCode& program, Machine& machine, const Board& board, Mark mine) {
  CallLog log{program, board};
  const Turn turn = run_turn(program, machine, BoardView{board, mine}, log);
  if (log.calls > CallLog::most + 1)
    log.text += fmt::format("        ({})\n", counted(log.calls - CallLog::most - 1, "more call"));
  std::string text = log.text + log.last +
                     fmt::format("  {}{}; registers", counted(turn.instructions, "instruction"),
                                 turn.out_of_fuel ? ", out of fuel" : "");
  for (int i = 0; i < register_count; ++i) text += fmt::format(" r{}={}", i, machine.r[i]);
  return text + '\n';
}

std::string rating_table(const std::vector<std::int16_t>& ratings, const Board& board) {
  std::string text = "  ratings\n";
  for (int cell = 0; cell < board.size.cells(); ++cell) {
    text += board[cell] == Mark::empty ? fmt::format("{:>5}", ratings[static_cast<std::size_t>(cell)])
                                       : fmt::format("{:>5}", letter_of(board[cell]));
    if ((cell + 1) % board.size.width == 0) text += '\n';
  }
  return text;
}

}  // namespace

void trace_game(const Referee& referee, const Player& a, const Player& b, const GameRecord& game,
                const std::function<void(std::string_view)>& write) {
  Board board = game.start;
  std::array<Machine, 2> machines{};
  for (int turn = 0; const int cell : game.moves) {
    const int side = (turn + game.first) % 2;
    const Mark mine = mark_of(turn % 2);
    const Player& player = side == 0 ? a : b;
    const bool opening = turn++ < referee.game().opening;
    const Point at = board.place_of(cell);
    write(fmt::format("turn {}: {} ({}) {}{}\n", turn, "AB"[side], letter_of(mine),
                      cell == no_cell ? "passes" : fmt::format("marks ({}, {})", at.x, at.y),
                      opening ? " in the opening" : ""));
    if (!opening && player.is(Kind::classic)) {
      write(classic_details(player.code(board.size).classic, machines.at(static_cast<std::size_t>(side)), board, mine));
    }
    if (!opening && player.is(Kind::rater)) write(rating_table(referee.ratings(player, board, mine), board));
    if (cell != no_cell) board[cell] = mine;
    if (turn >= referee.game().opening) write(to_string(board) + '\n');
  }
  write(fmt::format("A has {}, and B has {}.\n", counted(game.points[0], "point"), game.points[1]));
}

}  // namespace doline
