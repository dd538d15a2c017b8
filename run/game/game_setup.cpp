#include "run/game/game_setup.hpp"

#include <algorithm>

#include "evolve/play/built_in.hpp"
#include "evolve/play/kinds.hpp"
#include "evolve/table/game_heading.hpp"
#include "io/base/input_file.hpp"
#include "io/game/arena_file.hpp"
#include "io/game/evolution_file.hpp"
#include "io/game/player_file.hpp"
#include "io/grid/grid_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/run_folder.hpp"

namespace doline {
namespace {

/// A program that is named by its whole text is known by its first line.
std::string title_of(const std::string& name) {
  const std::size_t end = name.find('\n');
  return end == std::string::npos ? name : in_quotes(name.substr(0, end));
}

bool has_file(const std::string& name) {
  std::error_code error;
  return name == "-" || std::filesystem::exists(name, error);
}

std::optional<Player> player_without_file(const std::string& name) {
  if (has_file(name)) return std::nullopt;
  if (name.find('\n') != std::string::npos) return blame("the program", [&] { return parse_player(name); });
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
  Setting setting =
      path_setting(key::arena, "FILE|cave|none", arena,
                   "Put rock on the board: the walls of a grid's file, or a new cave for each pair of games");
  setting.group = game_group;
  return setting;
}

void set_arena(Game& game, const std::string& arena, const Given& given, const Context& context) {
  if (arena == "none") return;
  if (arena == cave_arena) {
    use_cave_arenas(game);
  } else if (!arena.empty() || !game.arena.empty()) {
    if (game.arena.empty()) game.arena = read_cells(arena, context).grid;
    if (game.arena.size().is_3d() || std::max(game.arena.width(), game.arena.height()) > max_board_side) {
      refuse("`arena`: {} is {}, and a board is at most 64x64", arena.empty() ? "the grid" : arena,
             to_string(game.arena.size()));
    }
    if (!given.contains(key::board)) game.board = game.arena.size();
  }
}

void follow_game(Game& game, std::string& arena, const Game& bred, const Given& given) {
  const auto follow = [&](Key setting, auto& field, const auto& theirs) {
    if (!given.contains_any({setting, key::game})) field = theirs;
  };
  follow(key::board, game.board, bred.board);
  follow(key::line, game.line, bred.line);
  follow(key::diagonals, game.variant.diagonals, bred.variant.diagonals);
  follow(key::gravity, game.variant.gravity, bred.variant.gravity);
  follow(key::exact_line, game.variant.exact_line, bred.variant.exact_line);
  follow(key::win, game.variant.win, bred.variant.win);
  if (!arena.empty() || !game.arena.empty()) return;
  if (bred.in_caves) arena = cave_arena;
  if (game.board == bred.board) game.arena = bred.arena;
}

Player load_bred_player(const std::string& name, const Context& context) {
  if (auto player = player_without_file(name)) return *player;
  if (!std::filesystem::is_directory(name)) return read_player(name);
  Player player;
  read_newest_checkpoint(name, context, [&](const Hdf5Reader& file) { player = read_champion(file); });
  return player;
}

void check_fit(const std::string& name, const Player& player, const Game& game, const Context& context) {
  if (player.policy().has_text()) return;
  blame(name, [&] { return player.policy().code(geometry_of(game)); });
  if (const std::string why = player.policy().misfit(game); !why.empty())
    context.warn(phrase("{} may play badly: {}", name, why));
}

Player load_player(const std::string& name, const Game& game, const Context& context) {
  Player player = find_player(name, game, context);
  check_fit(name, player, game, context);
  return player;
}

std::optional<Player> load_unless_built_in(const std::string& name, const Context& context) {
  if (built_in_policy(lower(name))) return std::nullopt;
  return find_player(name, {}, context);
}

std::vector<NumberedPosition> read_positions(const std::string& path) {
  constexpr std::size_t most_bytes = 64 << 20;
  return blame(path, [&] { return parse_positions(read_text(path, most_bytes)); });
}

void GameRequest::use_board_of(const Board& position, Given& given) {
  if (!given.contains_any({key::board, key::game})) game_.board = position.size;
  given.add(key::board);
  if (!arena_.empty() || !game_.arena.empty()) return;
  if (position.count(Mark::rock) > 0 && game_.board == position.size) {
    game_.arena = rock_of(position);
  } else {
    arena_ = "none";
  }
}

Settings GameRequest::settings() {
  Settings rules = settings_of(rules_);
  for (Setting& setting : rules) setting.default_text = "the program's own";
  return settings_of(game_) + Settings{arena_setting(arena_)} + rules;
}

void GameRequest::follow(const std::string& name, const Context& context) {
  if (followed_.contains(name)) return;
  if (const std::optional<Player> player = load_unless_built_in(name, context)) follow(name, *player);
}

void GameRequest::follow(const std::string& name, const Player& player) {
  followed_[name] = player;
  if (std::optional<Game> game = player.game()) bred_.push_back({name, std::move(*game), !player.policy().has_text()});
}

Game GameRequest::game(const Given& given, const Context& context) const {
  Game game = game_;
  std::string arena = arena_;
  if (!bred_.empty()) {
    const auto bound = std::ranges::find_if(bred_, &BredGame::only_board);
    const BredGame& leader = *std::ranges::find_if(
        bred_, [&](const BredGame& bred) { return bound == bred_.end() || bred.game.board == bound->game.board; });
    follow_game(game, arena, leader.game, given);
    const auto other = std::ranges::find_if(bred_, [&](const BredGame& bred) {
      Game theirs = game_;
      std::string their_arena = arena_;
      follow_game(theirs, their_arena, bred.game, given);
      return game_heading(theirs) != game_heading(game) || their_arena != arena;
    });
    if (other != bred_.end()) {
      context.warn(
          phrase("{} and {} evolved for different games, so they play the game of {}; to choose the game, give "
                 "`board`, `line`, `arena` and the other rules",
                 title_of(leader.player), title_of(other->player), title_of(leader.player)));
    }
  }
  set_arena(game, arena, given, context);
  return resolved(game);
}

Player GameRequest::player(const std::string& name, const Game& game, const Given& given, const Context& context) {
  Player player = followed_.contains(name) ? followed_.at(name) : find_player(name, game, context);
  check_fit(name, player, game, context);
  if (!player.is_program()) return player;
  const Record rules = store(settings_of(rules_));
  Program program = player.program();
  for (const Setting& setting : program_kind_of(program.kind).heading_of(program)) {
    if (given.contains(setting.name)) set_from({setting}, rules);
    used_.add(setting.name);
  }
  return Player(std::move(program));
}

void GameRequest::require_rules_used(const Given& given) {
  for (const Setting& setting : settings_of(rules_)) {
    if (given.contains(setting.name) && !used_.contains(setting.name))
      refuse("{} applies only to classic programs, and none of these players is one; leave it out",
             named(setting.name));
  }
}

}  // namespace doline
