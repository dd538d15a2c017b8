#include <fmt/format.h>

#include "cli/command.hpp"
#include "io/game/match_json.hpp"
#include "run/game/solve_run.hpp"

namespace doline::cli {
namespace {

class SolveCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "solve",
            .summary = "Find a small board's exact value, or a player's worst case",
            .operands = "",
            .examples = {"--board 5x4 --line 4", "--board 5x4 --player greedy", "--game connect-four --board 5x5"}};
  }

  Settings settings() override { return settings_of(request_); }

  int run(const Call& call, Console& console) override {
    request_.given = call.given;
    const SolveOutcome outcome = run_solve(request_, console.context());
    const Game& game = outcome.game;
    const Board board = game.empty_board();
    Game rules = game;
    Record about = store(settings_of(rules));
    std::erase_if(about, [](const auto& rule) { return rule.first == "opening"; });
    if (outcome.value) {
      const int value = *outcome.value;
      console.answer(fmt::format("On {}, best play gives the first player a margin of {}.\n",
                                 replaced(to_string(game), ", lines", " with lines"), value));
      console.report([&](JsonWriter& json) { json.values(about).value("value", std::int64_t{value}); });
      return 0;
    }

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
    if (worst[0].margin >= 0 && worst[1].margin >= 0) console.answer("It cannot be beaten from either seat.\n");
    console.report([&](JsonWriter& json) {
      json.values(about)
          .list("worst_margin")
          .value({}, std::int64_t{worst[0].margin})
          .value({}, std::int64_t{worst[1].margin})
          .end()
          .list("records");
      for (std::size_t seat = 0; seat < 2; ++seat) {
        write_moves(json.object().value("first", seat == 0 ? "A" : "B"), board, worst.at(seat).moves);
        json.value("margin", std::int64_t{worst.at(seat).margin}).end();
      }
      json.end();
    });
    return 0;
  }

 private:
  SolveRequest request_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace doline::cli
