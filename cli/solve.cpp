#include "cli/command.hpp"
#include "evolve/play/referee.hpp"
#include "evolve/play/worst_case.hpp"
#include "evolve/solve/solver.hpp"
#include "io/game/match_json.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/game_setup.hpp"

namespace doline::cli {
namespace {

class SolveCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "solve",
            .summary = "Find a small board's exact value, or a player's worst case",
            .operands = "",
            .examples = {"--board 5x4 --line 4", "--board 5x4 --player greedy"}};
  }

  Settings settings() override {
    Settings settings = request_.settings();
    std::erase_if(settings, [](const Setting& setting) { return setting.name == "opening"; });
    settings.push_back(text_setting("player", "PLAYER", player_,
                                    "Find this player's least margin over all replies and all its tie-breaks"));
    return settings;
  }

  int run(const Call& call, Console& console) override {
    const Game game = request_.game(call.given);
    if (game.draw_arena) refuse("--arena cave is a new board each time; give solve one arena as a file");
    const Board board = game.empty_board();
    const Record about{{"board", to_string(game.board)}, {"line", std::int64_t{game.line}}};
    if (player_.empty()) {
      const int value = Solver(game).value({0, 0, cells_with(board, Mark::empty)[0]}, console.context());
      console.answer(fmt::format("On {} with lines of {}, best play gives the first player a margin of {}.\n",
                                 to_string(game.board), game.line, value));
      console.report([&](JsonWriter& json) { json.values(about).value("value", std::int64_t{value}); });
      return 0;
    }

    const Referee referee(game, console.context().isa);
    const Player player = request_.player(player_, game, call.given, console.context());
    const std::array worst{worst_case(referee, player, 0, console.context()),
                           worst_case(referee, player, 1, console.context())};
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
  GameRequest request_{0};
  std::string player_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace doline::cli
