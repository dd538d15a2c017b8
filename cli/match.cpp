#include <algorithm>

#include "cli/command.hpp"
#include "io/game/match_json.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/match_run.hpp"

namespace doline::cli {
namespace {

void print_moves(const GameRecord& game) {
  std::string line = fmt::format("{} first, {}:{}:", "AB"[game.first], game.points[0], game.points[1]);
  for (const int cell : game.moves) line += cell == no_cell ? " pass" : " " + to_string(game.start.place_of(cell));
  print(line + '\n');
}

std::string score_table(const RoundRobin& table, const std::vector<std::string>& names) {
  const std::size_t width = std::ranges::max(names, {}, &std::string::size).size();
  std::string text = fmt::format("{:{}}", "", width + 4);
  for (std::size_t b = 0; b < table.players; ++b) text += fmt::format("{:>15}", b + 1);
  text += fmt::format("{:>9}\n", "mean");
  for (std::size_t a = 0; a < table.players; ++a) {
    text += fmt::format("{:>3} {:<{}}", a + 1, printable(names[a]), width);
    for (std::size_t b = 0; b < table.players; ++b)
      text +=
          a == b ? fmt::format("{:>15}", "-") : fmt::format("   {:.3f} ±{:.3f}", table.score(a, b), table.error(a, b));
    text += fmt::format("{:>9.3f}\n", table.mean_score(a));
  }
  return text;
}

class MatchCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"match",
            "Play players against each other: players' files, runs' folders, random, greedy or perfect",
            "A B [C...]",
            2,
            256,
            {"players/rater-19.txt greedy --board 8x8 --games 1000", "run random --games 1 --trace",
             "random greedy run --games 200", "net-8x8@3 net-8x8 --board 8x8"}};
  }

  Settings settings() override {
    return settings_of(request_) +
           Settings{switch_setting("trace", trace_,
                                   "Show the first game turn by turn, with its boards, calls and registers")};
  }

  int run(const Call& call, Console& console) override {
    if (trace_ && console.options().json) refuse("--trace excludes --json; use --moves for the moves as JSON");
    if (trace_ && call.operands.size() > 2) refuse("--trace needs exactly two players");
    request_.players = call.operands;
    request_.given = call.given;
    const MatchOutcome outcome = run_match(request_, console.context());
    if (outcome.players.size() == 2) {
      print_games(outcome, console);
      report_match(outcome, console);
    } else {
      report_round_robin(outcome, console);
    }
    return 0;
  }

 private:
  [[nodiscard]] std::string terms(const Game& game) const {
    return fmt::format("{} on {}, lines of {}, opening {}, seed {}", counted(request_.games, "game"),
                       to_string(game.board), game.line, game.opening, request_.seed);
  }

  void print_games(const MatchOutcome& outcome, const Console& console) const {
    if (trace_) outcome.trace(print, console.context());
    if (request_.moves && !console.options().json) outcome.replay(request_.games, print_moves, console.context());
  }

  void report_match(const MatchOutcome& outcome, Console& console) const {
    const std::vector<std::string>& names = request_.players;
    const MatchResult& result = outcome.table.between(0, 1);
    const auto [low, high] = result.interval();
    console.say(fmt::format("{} against {}: {}", names[0], names[1], terms(outcome.game())));
    console.answer(fmt::format("{} won, {} drawn, {} lost: score {:.3f} (95%: {:.3f} to {:.3f})\n", result.wins,
                               result.draws, result.losses, result.score(), low, high));
    for (std::size_t side = 0; side < 2; ++side) {
      if (!outcome.may_pass(side)) continue;
      console.say(fmt::format("{}: {}, {} refused, {} passed, {} out of fuel", names[side],
                              counted(result.instructions[side], "instruction"),
                              counted(result.refused[side], "placement"), counted(result.passes[side], "turn"),
                              result.out_of_fuel[side]));
    }
    console.report([&](JsonWriter& json) {
      write_result(json.values({{"players", names}, {"seed", request_.seed}}), result);
      if (!request_.moves) return;
      const auto write = [&](const GameRecord& game) { write_record(json, game); };
      json.list("records");
      outcome.replay(request_.games, write, console.context());
      json.end();
    });
  }

  void report_round_robin(const MatchOutcome& outcome, Console& console) const {
    const RoundRobin& table = outcome.table;
    console.say("Each row's score against each column, with its 95% error: " + terms(outcome.game()));
    console.answer(score_table(table, request_.players));
    console.report([&](JsonWriter& json) {
      json.values({{"players", request_.players}, {"seed", request_.seed}}).list("mean_scores");
      for (std::size_t player = 0; player < table.players; ++player) json.value({}, table.mean_score(player));
      json.end().list("matches");
      for (const auto& [a, b, result] : table.matches) {
        write_result(json.object().value("a", a).value("b", b), result);
        json.end();
      }
      json.end();
    });
  }

  MatchRequest request_;
  bool trace_ = false;
};

}  // namespace

std::unique_ptr<Command> match_command() { return std::make_unique<MatchCommand>(); }

}  // namespace doline::cli
