#include <algorithm>
#include <cmath>

#include "cli/command.hpp"
#include "cli/failure.hpp"
#include "io/game/match_json.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/elo.hpp"
#include "run/game/match_run.hpp"

namespace doline::cli {
namespace {

void print_moves(const GameRecord& game) {
  std::string line = fmt::format("{} first, {}:{}:", "AB"[game.first], game.points[0], game.points[1]);
  for (const int cell : game.moves) line += cell == no_cell ? " pass" : " " + to_string(game.start.place_of(cell));
  print(line + '\n');
}

/// Its end, which in a path tells most, in at most that many characters.
std::string shortened(const std::string& name, std::size_t most) {
  std::vector<std::string_view> characters;
  for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(characters.back().size()))
    characters.push_back(first_character(rest));
  if (characters.size() <= most) return name;
  return "..." + std::string(characters[characters.size() - (most - 3)].data());
}

std::string rating_table(const RoundRobin& table, const std::vector<Rating>& ratings,
                         const std::vector<std::string>& names) {
  std::string text = fmt::format("{:>3} {:>6} {:>6} {:>7}  {}\n", "", "Elo", "error", "score", "player");
  for (std::size_t rank = 1; const auto& [player, elo, error] : ratings) {
    text += fmt::format("{:>3} {:>+6} {:>6} {:>7.3f}  {}\n", rank++, std::lround(elo),
                        std::isinf(error) ? "-" : fmt::format("±{:.0f}", std::ceil(error)), table.mean_score(player),
                        shortened(printable(names[player]), 52));
  }
  if (std::ranges::any_of(ratings, [](const Rating& rating) { return std::isinf(rating.error); }))
    text += "Where one side won every game, the rating difference has no upper bound.\n";
  return text;
}

/// By rank, and with errors if they fit in 80 columns.
std::string score_table(const RoundRobin& table, const std::vector<Rating>& ratings) {
  const bool with_errors = table.players <= 5;
  const int width = with_errors ? 15 : 6;
  std::string text = "   ";
  for (std::size_t rank = 1; rank <= table.players; ++rank) text += fmt::format("{:>{}}", rank, width);
  for (std::size_t rank = 1; const Rating& a : ratings) {
    text += fmt::format("\n{:>3}", rank++);
    for (const Rating& b : ratings) {
      std::string entry = fmt::format("{:.3f}", table.score(a.player, b.player));
      if (with_errors) entry += fmt::format(" ±{:.3f}", table.error(a.player, b.player));
      text += fmt::format("{:>{}}", a.player == b.player ? "-" : entry, width);
    }
  }
  return text + '\n';
}

std::string score_line(const MatchResult& result) {
  const auto [low, high] = result.interval();
  return fmt::format("{} won, {} drawn, {} lost: score {:.3f} (95%: {:.3f} to {:.3f})\n", result.wins, result.draws,
                     result.losses, result.score(), low, high);
}

std::string sprt_line(const Sprt& test, const MatchResult& result) {
  const Sprt::Decision decision = test.decision(result.pairs);
  const auto [chosen, other] = decision == Sprt::Decision::upper ? std::pair(test.upper_elo, test.lower_elo)
                                                                 : std::pair(test.lower_elo, test.upper_elo);
  const std::string verdict = decision == Sprt::Decision::none ? "undecided"
                                                               : fmt::format("{}, a lead of {} Elo rather than {}",
                                                                             to_string(decision), chosen, other);
  return fmt::format("SPRT: {} (log-likelihood ratio {:.2f}, bounds ±{:.2f})\n", verdict,
                     test.log_likelihood_ratio(result.pairs), Sprt::bound);
}

Record ending_of(const MatchOutcome& outcome) {
  if (!outcome.failure) return {{"finished", true}};
  return {{"finished", false}, {"failure", message_of(outcome.failure)}};
}

void write_matches(JsonWriter& json, const RoundRobin& table, Seed seed) {
  json.list("matches");
  for (std::size_t number = 0; const auto& [a, b, result] : table.matches) {
    write_result(json.object().value("a", a).value("b", b).values({{"seed", seed_of_match(seed, number++)}}), result);
    json.end();
  }
  json.end();
}

class MatchCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"match",
            "Play a match between players: files, run folders, random, greedy or perfect",
            "A B [C...]",
            2,
            256,
            {"players/rater-19.txt greedy --board 8x8 --games 1000", "run random --games 1 --trace",
             "random greedy run --games 200", "new.txt old.txt --sprt 0:20", "net-8x8 greedy --games 1 -o game.gif",
             "net-8x8@3 net-8x8 --board 8x8"}};
  }

  Settings settings() override {
    return settings_of(request_) +
           Settings{switch_setting("trace", trace_,
                                   "Show the first game turn by turn, with its boards, calls and registers")};
  }

  int run(const Call& call, Console& console) override {
    if (trace_ && console.options().json)
      refuse("--trace cannot be used with --json; use --moves for the moves as JSON");
    if (trace_ && call.operands.size() > 2) refuse("--trace needs exactly two players");
    request_.players = call.operands;
    request_.given = call.given;
    const MatchOutcome outcome = run_match(request_, console.context());
    const Uninterrupted whole(outcome.failure != nullptr);
    if (outcome.players.size() == 2) {
      print_games(outcome, console);
      report_match(outcome, console);
      console.say_written(request_.outputs);
    } else if (outcome.failure) {
      report_unfinished_round_robin(outcome, console);
    } else {
      report_round_robin(outcome, console);
    }
    if (outcome.failure) std::rethrow_exception(outcome.failure);
    return 0;
  }

 private:
  [[nodiscard]] std::string terms(const MatchOutcome& outcome, std::int64_t played) const {
    const std::int64_t wanted = request_.sprt ? played : outcome.games_wanted;
    return fmt::format("{}{} on {}, {}, seed {}", played < wanted ? fmt::format("{} of ", played) : "",
                       counted(wanted, "game"), to_string(outcome.game()), outcome.openings_text(), request_.seed);
  }

  void print_games(const MatchOutcome& outcome, const Console& console) const {
    if (trace_) outcome.trace(print, console.context());
    if (request_.moves && !console.options().json) outcome.replay(outcome.games_wanted, print_moves, console.context());
  }

  void report_match(const MatchOutcome& outcome, Console& console) const {
    const std::vector<std::string>& names = request_.players;
    const MatchResult& result = outcome.table.between(0, 1);
    console.say(fmt::format("{} against {}: {}", names[0], names[1], terms(outcome, result.games())));
    console.answer(score_line(result));
    for (std::size_t number = 0; const SeatResult& seat : result.by_seat) {
      if (seat.games() == 0) break;
      console.say(fmt::format("  moving {}: {} won, {} drawn, {} lost: score {:.3f}",
                              number++ == 0 ? "first" : "second", seat.wins, seat.draws, seat.losses, seat.score()));
    }
    if (request_.sprt) console.answer(sprt_line(*request_.sprt, result));
    for (std::size_t side = 0; side < 2; ++side) {
      if (!outcome.may_pass(side)) continue;
      console.say(fmt::format("{}: {}, {} refused, {} passed, {} out of fuel", names[side],
                              counted(result.instructions[side], "instruction"),
                              counted(result.refused[side], "placement"), counted(result.passes[side], "turn"),
                              result.out_of_fuel[side]));
    }
    const std::array<Skills, 2> skills = outcome.skills(console.context());
    for (std::size_t side = 0; side < 2; ++side) {
      if (const std::string told = skills_text(record_of(skills.at(side))); !told.empty())
        console.say(fmt::format("{} {}", names[side], told));
    }
    console.report([&](JsonWriter& json) {
      write_result(json.values({{"players", names}, {"seed", request_.seed}}), result);
      if (request_.sprt) write_sprt(json, *request_.sprt, result);
      write_skills(json, skills);
      json.values(ending_of(outcome));
      if (!request_.moves) return;
      const auto write = [&](const GameRecord& game) { write_record(json, game); };
      json.list("records");
      outcome.replay(outcome.games_wanted, write, console.context());
      json.end();
    });
  }

  void report_round_robin(const MatchOutcome& outcome, Console& console) const {
    const RoundRobin& table = outcome.table;
    const std::vector<Rating> ratings = elo_ratings(table);
    console.say("Each pair of players played " + terms(outcome, outcome.games_wanted) + ".");
    console.say("Errors are half-widths of 95% confidence intervals.");
    console.answer(rating_table(table, ratings, request_.players));
    console.say(table.players <= 12 ? "Each row's score against each column:"
                                    : "Use --json for the score of each match.");
    if (table.players <= 12) console.answer(score_table(table, ratings));
    console.report([&](JsonWriter& json) {
      json.values({{"players", request_.players}, {"seed", request_.seed}}).list("mean_scores");
      for (std::size_t player = 0; player < table.players; ++player) json.value({}, table.mean_score(player));
      json.end().list("ratings");
      for (const auto& [player, elo, error] : ratings)
        json.object()
            .values({{"player", request_.players[player]}, {"number", player}, {"elo", elo}, {"error", error}})
            .end();
      write_matches(json.end().values(ending_of(outcome)), table, request_.seed);
    });
  }

  /// It has no ratings, since some players have not met.
  void report_unfinished_round_robin(const MatchOutcome& outcome, Console& console) const {
    const std::vector<std::string>& names = request_.players;
    for (const auto& [a, b, result] : outcome.table.matches) {
      console.answer(printable(fmt::format("{} against {}: {}", names[a], names[b], terms(outcome, result.games()))) +
                     '\n');
      console.answer(score_line(result));
    }
    console.report([&](JsonWriter& json) {
      json.values({{"players", names}, {"seed", request_.seed}}).values(ending_of(outcome));
      write_matches(json, outcome.table, request_.seed);
    });
  }

  MatchRequest request_;
  bool trace_ = false;
};

}  // namespace

std::unique_ptr<Command> match_command() { return std::make_unique<MatchCommand>(); }

}  // namespace doline::cli
