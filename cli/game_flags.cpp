#include "cli/game_flags.hpp"

#include <fmt/format.h>

#include "run/game_setup.hpp"

namespace doline::cli {

Settings GameFlags::settings() {
  Settings rules = settings_of(rules_);
  for (Setting& setting : rules) setting.help += " [the program's own]";
  return settings_of(game_) + Settings{arena_setting(arena_)} + rules;
}

Game GameFlags::game(const Call& call) const {
  Game game = game_;
  set_arena(game, arena_, call.given);
  return resolved(game);
}

Player GameFlags::player(const std::string& name, const Game& game, const Call& call, const Console& console) {
  Record rules = store(settings_of(rules_));
  std::erase_if(rules, [&](const auto& rule) { return !call.given.contains(rule.first); });
  return load_player(name, game, console.context(), rules);
}

void write_moves(JsonWriter& json, const Board& board, const Moves& moves) {
  json.list("moves");
  for (const int cell : moves)
    json.encoded({}, cell == no_cell ? "null" : fmt::format("[{}]", to_string(board.place_of(cell))));
  json.end();
}

}  // namespace doline::cli
