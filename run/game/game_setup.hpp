// From the names that a user writes to games and players.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "evolve/player.hpp"
#include "evolve/table/game_settings.hpp"
#include "evolve/table/positions.hpp"
#include "kernels/context.hpp"
#include "run/base/spared_files.hpp"

namespace doline {

[[nodiscard]] Setting arena_setting(std::string& arena);

/// Puts rock on the board: none, `cave_arena`, or a grid's file, unless the game has that grid already. A grid also
/// sets the board's size unless that was given. Throws InputError.
void set_arena(Game& game, const std::string& arena, const Given& given, const Context& context = {});

/// Takes from a player's game whatever is not given, and its arena unless `game` or `arena` has one. `set_arena`
/// comes next.
void follow_game(Game& game, std::string& arena, const Game& bred, const Given& given);

/// A player's file, a program's text, a checkpoint, a run's folder, or the name of a shipped player. Throws InputError,
/// naming it.
[[nodiscard]] Player load_bred_player(const std::string& name, const Context& context);

/// Throws InputError if a net cannot play the game, and warns if it was bred for another.
void check_fit(const std::string& name, const Player& player, const Game& game, const Context& context);

/// Any of those, or a built-in, or a net as NAME@N to look N moves ahead.
[[nodiscard]] Player load_player(const std::string& name, const Game& game, const Context& context);

/// Any of those but a built-in, which needs a game and brings none.
[[nodiscard]] std::optional<Player> load_unless_built_in(const std::string& name, const Context& context);

/// Throws InputError, naming the file.
[[nodiscard]] std::vector<NumberedPosition> read_positions(const std::string& path);

/// The settings of whatever plays the game.
class GameRequest {
 public:
  GameRequest() = default;
  explicit GameRequest(int opening) { game_.opening = opening; }

  [[nodiscard]] Settings settings();

  [[nodiscard]] NamedInput arena_file() const { return input_of(key::arena, arena_); }

  /// In place of the setting `arena`.
  void use_arena(BitGrid arena) { game_.arena = std::move(arena); }

  /// Takes the board's size and its rock from a position, unless they are given.
  void use_board_of(const Board& position, Given& given);

  /// Loads a player. The board, line, variant and arena that are not given come from the first one that brings a game
  /// on whose board all can play.
  void follow(const std::string& name, const Context& context);
  void follow(const std::string& name, const Player& player);

  /// With its arena set up and its opening definite. It warns if players were bred for different games, and
  /// nothing that is given chooses between them.
  [[nodiscard]] Game game(const Given& given, const Context& context) const;

  /// One that was followed, or any other. A classic program plays by its own rules, except for those that are given.
  [[nodiscard]] Player player(const std::string& name, const Game& game, const Given& given, const Context& context);

  /// Once all players are loaded: throws InputError if a rule was given that none of them has.
  void require_rules_used(const Given& given);

 private:
  struct BredGame {
    std::string player;
    Game game;
    bool only_board = false;  ///< The player can play on no other board.
  };

  Game game_;
  std::string arena_;
  ClassicRules rules_;
  Given used_;  ///< Those of the rules that a player has.
  std::map<std::string, Player> followed_;
  std::vector<BredGame> bred_;
};

}  // namespace doline
