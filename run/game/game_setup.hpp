// From the names that a user writes to games and players.
#pragma once

#include <string>

#include "evolve/player.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/context.hpp"
#include "run/game/bred_game.hpp"

namespace doline {

[[nodiscard]] Setting arena_setting(std::string& arena);

/// Puts rock on the board: none, `cave_arena`, or a grid's file, unless the game has that grid already. A grid also
/// sets the board's size unless that was given. Throws InputError.
void set_arena(Game& game, const std::string& arena, const Given& given, const Context& context = {});

/// A player's file, a program's text, a checkpoint, a run's folder, or the name of a shipped player. Throws InputError,
/// naming it.
[[nodiscard]] Player load_bred_player(const std::string& name, const Context& context);

/// Throws InputError if a net cannot play the game, and warns if it was bred for another.
void check_fit(const std::string& name, const Player& player, const Game& game, const Context& context);

/// Any of those, or a built-in, or a net as NAME@N to look N moves ahead. `rules` replace any of their names in a
/// program's first line.
[[nodiscard]] Player load_player(const std::string& name, const Game& game, const Context& context,
                                 const Record& rules = {});

/// The settings of whatever plays the game.
class GameRequest {
 public:
  GameRequest() = default;
  explicit GameRequest(int opening) { game_.opening = opening; }

  [[nodiscard]] Settings settings();

  /// In place of the setting `arena`.
  void use_arena(BitGrid arena) { game_.arena = std::move(arena); }

  /// Takes the board, line, variant and arena that are not given from the first of these players that was bred for a
  /// game.
  void follow(const std::vector<std::string>& players);
  void follow(BredGame game) { bred_.push_back(std::move(game)); }

  /// With its arena set up and its opening definite. It warns if players were bred for different games, and
  /// nothing that is given chooses between them.
  [[nodiscard]] Game game(const Given& given, const Context& context) const;

  /// A classic program plays by its own rules, except for those that are given.
  [[nodiscard]] Player player(const std::string& name, const Game& game, const Given& given, const Context& context);

 private:
  Game game_;
  Given chosen_;
  std::string arena_;
  ClassicRules rules_;
  std::vector<BredGame> bred_;
};

}  // namespace doline
