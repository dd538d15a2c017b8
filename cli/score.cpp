#include "cli/command.hpp"
#include "evolve/game.hpp"
#include "evolve/table/game_settings.hpp"
#include "io/base/input_file.hpp"
#include "kernels/base/refuse.hpp"

namespace doline::cli {
namespace {

class ScoreCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"score", "Count the lines on a board: rows of x, o, . for empty and # for rock",
            "FILE",  1,
            1,       {"board.txt --line 4"}};
  }

  Settings settings() override { return without(settings_of(game_), {key::board, key::opening}); }

  int run(const Call& call, Console& console) override {
    const Board board = blame(call.operands[0], [&] { return parse_board(read_text(call.operands[0], 1 << 20)); });
    game_.board = board.size;
    const std::array<int, 2> points = score(board, resolved(game_).line, game_.variant).points;
    if (game_.variant.win == Win::first && points == std::array{1, 1})
      refuse("{}: both sides have a line, but the first one ends this game", call.operands[0]);
    for (int cell = 0; cell < board.size.cells(); ++cell) {
      const bool is_mark = board[cell] == Mark::x || board[cell] == Mark::o;
      if (!is_mark || landing_cell(board, cell, game_.variant) == cell) continue;
      console.context().warn(phrase("the mark at {} has an empty cell below it, which gravity does not allow",
                                    to_string(board.place_of(cell))));
      break;
    }
    const std::string winner = points[0] > points[1] ? "x" : points[1] > points[0] ? "o" : "";
    console.answer(fmt::format("x has {} and o has {}: {}\n", counted(points[0], "point"), points[1],
                               winner.empty() ? "a draw" : winner + " wins"));
    console.report([&](JsonWriter& json) {
      json.object("points").value("x", std::int64_t{points[0]}).value("o", std::int64_t{points[1]}).end();
      json.value("winner", winner.empty() ? Value() : Value(winner));
    });
    return 0;
  }

 private:
  Game game_;
};

}  // namespace

std::unique_ptr<Command> score_command() { return std::make_unique<ScoreCommand>(); }

}  // namespace doline::cli
