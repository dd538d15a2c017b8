#include "io/game/match_json.hpp"

namespace doline {
namespace {

void write_pair(JsonWriter& json, std::string_view key, const auto& both) {
  json.list(key).value({}, both[0]).value({}, both[1]).end();
}

}  // namespace

void write_result(JsonWriter& json, const MatchResult& result) {
  json.values({{"games", result.games()},
               {"wins", result.wins},
               {"draws", result.draws},
               {"losses", result.losses},
               {"score", result.score()}});
  write_pair(json, "interval", result.interval());
  for (const std::size_t number : {0U, 1U}) {
    const SeatResult& seat = result.by_seat.at(number);
    json.object(number == 0 ? "as_first" : "as_second")
        .values({{"games", seat.games()},
                 {"wins", seat.wins},
                 {"draws", seat.draws},
                 {"losses", seat.losses},
                 {"score", seat.score()}})
        .end();
  }
  json.value("instructions", result.instructions[0] + result.instructions[1]);
  write_pair(json, "points", result.points);
  write_pair(json, "passes", result.passes);
  write_pair(json, "refused", result.refused);
  write_pair(json, "out_of_fuel", result.out_of_fuel);
}

void write_sprt(JsonWriter& json, const Sprt& test, const MatchResult& result) {
  json.object("sprt")
      .values({{"elo0", test.lower_elo},
               {"elo1", test.upper_elo},
               {"llr", test.log_likelihood_ratio(result.pairs)},
               {"bound", Sprt::bound},
               {"decision", to_string(test.decision(result.pairs))}})
      .end();
}

void write_moves(JsonWriter& json, const Board& board, const Moves& moves) {
  json.list("moves");
  for (const int cell : moves) json.encoded({}, cell == no_cell ? "null" : '[' + to_string(board.place_of(cell)) + ']');
  json.end();
}

void write_record(JsonWriter& json, const GameRecord& game) {
  write_moves(json.object().value("first", game.first == 0 ? "A" : "B"), game.start, game.moves);
  write_pair(json, "points", std::array<std::int64_t, 2>{game.points[0], game.points[1]});
  if (game.start.count(Mark::rock) > 0) json.value("arena", to_string(game.start));
  json.end();
}

void write_skills(JsonWriter& json, const std::array<Skills, 2>& skills) {
  const auto& [a, b] = skills;
  json.numbers("completes", std::vector{a.completes.share(), b.completes.share()})
      .numbers("completes_by_chance", std::vector{a.completes.chance(), b.completes.chance()})
      .numbers("blocks", std::vector{a.blocks.share(), b.blocks.share()})
      .numbers("blocks_by_chance", std::vector{a.blocks.chance(), b.blocks.chance()});
}

}  // namespace doline
