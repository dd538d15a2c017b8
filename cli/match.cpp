#include "evolve/match.hpp"

#include <algorithm>

#include "cli/command.hpp"
#include "evolve/play/referee.hpp"
#include "evolve/play/trace.hpp"
#include "io/game/match_json.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/game_setup.hpp"

namespace doline::cli {
namespace {

std::string describe_game(const Game& game, Seed seed) {
  return fmt::format("on {}, lines of {}, opening {}, seed {}", to_string(game.board), game.line, game.opening, seed);
}

class MatchCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"match",
            "Play players against each other: programs' files, runs' folders, random, greedy or perfect",
            "A B [C...]",
            2,
            256,
            {"players/rater-19.txt greedy --board 8x8 --games 1000", "run random --games 1 --trace",
             "random greedy run --games 200"}};
  }

  Settings settings() override {
    return settings_of(request_) +
           Settings{switch_setting("trace", trace_,
                                   "Show the first game turn by turn, with its boards, calls and registers")};
  }

  int run(const Call& call, Console& console) override {
    if (trace_ && console.options().json) refuse("--trace excludes --json; use --moves for the moves as JSON");
    if ((trace_ || request_.moves) && call.operands.size() > 2)
      refuse("{} needs exactly two players", trace_ ? "--trace" : "--moves");
    const Referee referee(request_.setup.game(call.given), console.context().isa);
    std::vector<Player> players;
    for (const std::string& name : call.operands)
      players.push_back(request_.setup.player(name, referee.game(), call.given, console.context()));
    players.size() == 2 ? duel(referee, players[0], players[1], call.operands, console)
                        : round_robin(referee, players, call.operands, console);
    return 0;
  }

 private:
  MatchResult play(const Referee& referee, const Player& a, const Player& b, const std::string& title,
                   const Context& context) const {
    const MatchResult result = play_match(referee, a, b, request_.games, request_.seed, context);
    if (result.repetitive) context.warn(fmt::format("{}: {}", title, repetitive_match));
    return result;
  }

  void duel(const Referee& referee, const Player& a, const Player& b, const std::vector<std::string>& names,
            Console& console) const {
    const std::string title = fmt::format("{} against {}", names[0], names[1]);
    const MatchResult result = play(referee, a, b, title, console.context());
    const auto each_game = [&](std::int64_t games, const auto& take) {
      record_match(referee, a, b, games, request_.seed, take, console.context());
    };
    if (trace_) each_game(1, [&](const GameRecord& game) { trace_game(referee, a, b, game, print); });
    if (request_.moves && !console.options().json) {
      each_game(request_.games, [&](const GameRecord& game) {
        std::string line = fmt::format("{} first, {}:{}:", "AB"[game.first], game.points[0], game.points[1]);
        for (const int cell : game.moves)
          line += cell == no_cell ? " pass" : " " + to_string(game.start.place_of(cell));
        print(line + '\n');
      });
    }

    const auto [low, high] = result.interval();
    console.say(
        fmt::format("{}: {} {}", title, counted(request_.games, "game"), describe_game(referee.game(), request_.seed)));
    console.answer(fmt::format("{} won, {} drawn, {} lost: score {:.3f} (95%: {:.3f} to {:.3f})\n", result.wins,
                               result.draws, result.losses, result.score(), low, high));
    for (std::size_t side = 0; side < 2; ++side) {
      if (!(side == 0 ? a : b).is(Kind::classic)) continue;
      console.say(fmt::format("{}: {}, {} refused, {} passed, {} out of fuel", names[side],
                              counted(result.instructions[side], "instruction"),
                              counted(result.refused[side], "placement"), counted(result.passes[side], "turn"),
                              result.out_of_fuel[side]));
    }
    console.report([&](JsonWriter& json) {
      write_result(json.values({{"players", names}, {"seed", request_.seed}}), result);
      if (!request_.moves) return;
      json.list("records");
      each_game(request_.games, [&](const GameRecord& game) { write_record(json, game); });
      json.end();
    });
  }

  void round_robin(const Referee& referee, const std::vector<Player>& players, const std::vector<std::string>& names,
                   Console& console) const {
    const std::size_t count = players.size();
    std::vector<MatchResult> results(count * count);  // Only where the row's number is below the column's.
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = a + 1; b < count; ++b) {
        if (console.context().is_cancelled()) throw Interrupted();
        results[a * count + b] =
            play(referee, players[a], players[b], fmt::format("{} against {}", names[a], names[b]), console.context());
      }
    }
    const auto score = [&](std::size_t a, std::size_t b) {
      return a < b ? results[a * count + b].score() : 1 - results[b * count + a].score();
    };
    const auto error = [&](std::size_t a, std::size_t b) {
      return results[std::min(a, b) * count + std::max(a, b)].error();
    };

    const std::size_t width = std::ranges::max(names, {}, &std::string::size).size();
    std::string table = fmt::format("{:{}}", "", width + 4);
    for (std::size_t b = 0; b < count; ++b) table += fmt::format("{:>15}", b + 1);
    table += fmt::format("{:>9}\n", "mean");
    std::vector<double> means(count);
    for (std::size_t a = 0; a < count; ++a) {
      table += fmt::format("{:>3} {:<{}}", a + 1, printable(names[a]), width);
      for (std::size_t b = 0; b < count; ++b) {
        table += a == b ? fmt::format("{:>15}", "-") : fmt::format("   {:.3f} ±{:.3f}", score(a, b), error(a, b));
        means[a] += a == b ? 0 : score(a, b) / static_cast<double>(count - 1);
      }
      table += fmt::format("{:>9.3f}\n", means[a]);
    }
    console.say(fmt::format("Each row's score against each column, with its 95% error: {} {}",
                            counted(request_.games, "game"), describe_game(referee.game(), request_.seed)));
    console.answer(table);
    console.report([&](JsonWriter& json) {
      json.values({{"players", names}, {"seed", request_.seed}}).list("mean_scores");
      for (const double mean : means) json.value({}, mean);
      json.end().list("matches");
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i].games() == 0) continue;
        write_result(json.object().value("a", i / count).value("b", i % count), results[i]);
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
