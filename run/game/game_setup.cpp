#include "run/game/game_setup.hpp"

#include <algorithm>

#include "cave/cave.hpp"
#include "evolve/play/kinds.hpp"
#include "io/game/evolution_file.hpp"
#include "io/game/player_file.hpp"
#include "io/grid/grid_file.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"
#include "run/base/run_folder.hpp"

namespace doline {
namespace {

/// A window on an endless cave of about a quarter rock: an edge of wall would choke a small board.
BitGrid draw_cave(Extent size, Seed key) {
  for (std::int64_t attempt = 0;; ++attempt) {
    BitGrid cave = make_cave(
        {.size = size, .fill = 0.35, .window = Point(), .seed = random_bits(key, Purpose::arena, {attempt})[0]});
    if (2 * tally(cave, Isa::scalar).walls <= size.cells()) return cave;
  }
}

bool has_file(const std::string& name) {
  std::error_code error;
  return name == "-" || std::filesystem::exists(name, error);
}

std::optional<Player> player_without_file(const std::string& name) {
  if (has_file(name)) return std::nullopt;
  if (name.find('\n') != std::string::npos) return Player(blame("the program", [&] { return parse_program(name); }));
  const std::optional<Hdf5Reader> net = open_shipped_net(name);
  return net ? read_champion(*net) : Player::shipped(name);
}

Player find_player(const std::string& name, const Game& game, const Context& context) {
  if (auto built_in = Player::built_in(name, game)) return *built_in;
  if (has_file(name)) return load_bred_player(name, context);
  if (auto player = player_without_file(name)) return *player;
  const std::size_t at = name.rfind('@');
  if (at == std::string::npos || at == 0) {
    refuse(
        "{}: there is no such player; name a player's file, a run's folder, random, greedy, perfect, champion-5x4, "
        "champion-8x8, net-8x8 or net-connect-four",
        name);
  }
  const Player player = find_player(name.substr(0, at), game, context);
  return blame(name,
               [&] { return player.looking_ahead(static_cast<int>(parse_integer(name.substr(at + 1), 0, 1000))); });
}

}  // namespace

Setting arena_setting(std::string& arena) {
  return text_setting("arena", "FILE|cave|none", arena,
                      "Put rock on the board: the walls of a grid's file, or a new cave for each pair of games");
}

void set_arena(Game& game, const std::string& arena, const Given& given, const Context& context) {
  if (arena == "none") return;
  if (arena == cave_arena) {
    game.draw_arena = [size = game.board](Seed key) { return draw_cave(size, key); };
  } else if (!arena.empty() || !game.arena.empty()) {
    if (game.arena.empty()) game.arena = read_cells(arena, context).grid;
    if (std::max(game.arena.width(), game.arena.height()) > max_board_side) {
      refuse("`arena`: {} is {}, and a board is at most 64x64", arena.empty() ? "the grid" : arena,
             to_string(game.arena.size()));
    }
    if (!given.contains("board")) game.board = game.arena.size();
  }
}

Player load_bred_player(const std::string& name, const Context& context) {
  if (auto player = player_without_file(name)) return *player;
  if (!std::filesystem::is_directory(name)) return read_player(name);
  Player player;
  read_newest_checkpoint(name, context, [&](const Hdf5Reader& file) { player = read_champion(file); });
  return player;
}

void check_fit(const std::string& name, const Player& player, const Game& game, const Context& context) {
  if (player.mind().has_text()) return;
  blame(name, [&] { return player.code(ground_of(game)); });
  if (const std::string why = player.mind().misfit(game); !why.empty())
    context.warn(phrase("{} may play badly: {}", name, why));
}

Player load_player(const std::string& name, const Game& game, const Context& context, const Record& rules) {
  Player player = find_player(name, game, context);
  check_fit(name, player, game, context);
  if (!player.is_program()) return player;
  Program program = player.program();
  set_from(program_kind_of(program.kind).heading_of(program), rules);
  return Player(std::move(program));
}

Settings GameRequest::settings() {
  Settings rules = settings_of(rules_);
  for (Setting& setting : rules) setting.help += " [the program's own]";
  // A switch that is turned off is not among those that are given, and yet it overrides a run's.
  Settings own = settings_of(game_);
  for (Setting& setting : own) {
    setting.set = [this, name = setting.name, set = setting.set](std::string_view text) {
      set(text);
      chosen_.insert(name);
    };
  }
  return own + Settings{arena_setting(arena_)} + rules;
}

void GameRequest::follow(const std::vector<std::string>& players) {
  for (const std::string& player : players) {
    if (std::optional<BredGame> bred = bred_game(player)) follow(std::move(*bred));
  }
}

Game GameRequest::game(const Given& given, const Context& context) const {
  Game game = game_;
  std::string arena = arena_;
  if (!bred_.empty()) {
    const BredGame& bred = bred_.front();
    const bool arena_open = arena.empty() && game.arena.empty();
    const auto as_for = [&](const BredGame& own) {
      Game theirs{.board = own.board, .line = own.line, .opening = game_.opening, .variant = own.variant};
      Game wanted = game_;
      Record chosen = store(settings_of(wanted));
      std::erase_if(chosen,
                    [&](const auto& rule) { return !chosen_.contains(rule.first) && !chosen_.contains("game"); });
      set_from(settings_of(theirs), chosen);
      return theirs;
    };
    game = as_for(bred);
    game.arena = arena_open && game.board == bred.board ? bred.rock : game_.arena;
    if (arena_open && bred.in_caves) arena = cave_arena;
    const auto other = std::ranges::find_if(bred_, [&](const BredGame& own) {
      return to_string(as_for(own)) != to_string(game) ||
             (arena_open && (own.in_caves != bred.in_caves || own.rock != bred.rock));
    });
    if (other != bred_.end()) {
      context.warn(
          phrase("{} and {} were bred for different games, and they play that of {}; choose with `board`, `line`, "
                 "`arena` and the other rules",
                 bred.player, other->player, bred.player));
    }
  }
  set_arena(game, arena, given, context);
  return resolved(game);
}

Player GameRequest::player(const std::string& name, const Game& game, const Given& given, const Context& context) {
  Record rules = store(settings_of(rules_));
  std::erase_if(rules, [&](const auto& rule) { return !given.contains(rule.first); });
  return load_player(name, game, context, rules);
}

}  // namespace doline
