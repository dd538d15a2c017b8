#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "run/game/solve_run.hpp"

namespace doline::cli {
namespace {

class SolveCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "solve",
            .summary = "Solve a small board or a position exactly, or find a player's worst case",
            .operands = "",
            .examples = {"--board 5x4 --line 4", "--position board.txt", "--board 5x4 --player greedy",
                         "--game connect-four --board 5x5"}};
  }

  Settings settings() override { return settings_of(request_); }

  int run(const Call& call, Console& console) override {
    request_.given = call.given;
    const SolveOutcome outcome = run_solve(request_, console.context());
    if (outcome.position) {
      show_moves(*outcome.position, outcome, console);
    } else if (outcome.value) {
      console.answer(fmt::format("On {}, best play gives the first player a margin of {}.\n",
                                 replaced(to_string(outcome.game), ", lines", " with lines"), *outcome.value));
    } else {
      show_worst_cases(outcome, console);
    }
    console.report([&](JsonWriter& json) { write_solution(json, outcome); });
    return 0;
  }

 private:
  static void show_moves(const Board& position, const SolveOutcome& outcome, Console& console) {
    std::vector<std::string> cells;
    cells.reserve(position.marks.size());
    for (const Mark mark : position.marks) cells.emplace_back(1, letter_of(mark));
    std::vector<std::string> best;
    for (const auto [cell, value] : outcome.moves) {
      cells[static_cast<std::size_t>(cell)] = value == 0 ? "=" : fmt::format("{:+}", value);
      if (value == outcome.value) best.push_back(to_string(position.place_of(cell)));
    }
    console.answer(fmt::format("On {}, the final margin of {} after each move, with = for a draw:\n",
                               to_string(outcome.game), letter_of(mover_in(position))));
    for (std::int64_t done = 0; const std::string& cell : cells)
      console.answer(fmt::format("{:>4}{}", cell, ++done % position.size.width == 0 ? "\n" : ""));
    console.answer(fmt::format("Best, with a margin of {}: {}\n", outcome.value.value(), fmt::join(best, " ")));
  }

  static void show_worst_cases(const SolveOutcome& outcome, Console& console) {
    const Board board = outcome.game.empty_board();
    const std::vector<WorstCase>& worst = outcome.worst;
    for (std::size_t seat = 0; seat < 2; ++seat) {
      Board end = board;
      std::string moves;
      for (int turn = 0; const int cell : worst.at(seat).moves) {
        moves += cell == no_cell ? " pass" : " " + to_string(board.place_of(cell));
        if (cell != no_cell) end[cell] = mark_of(turn % 2);
        ++turn;
      }
      console.answer(fmt::format("Moving {}, its worst margin is {}, as in:{}\n{}",
                                 seat == 0 ? "first (x)" : "second (o)", worst.at(seat).margin, moves, to_string(end)));
    }
    if (worst[0].margin >= 0 && worst[1].margin >= 0)
      console.answer("It cannot be beaten, whether it moves first or second.\n");
  }

  SolveRequest request_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace doline::cli
