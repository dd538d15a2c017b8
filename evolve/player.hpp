// Anything that can take a seat: a program, a net or a built-in. Copies are cheap, and share it.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "evolve/game.hpp"
#include "evolve/program.hpp"

namespace doline {

class Policy;

class Player {
 public:
  /// `random`.
  Player() = default;

  /// Throws InputError if the program is not valid.
  explicit Player(Program program);

  /// For the library itself, which alone can make a policy.
  Player(std::shared_ptr<const Policy> policy) : policy_(std::move(policy)) {}

  /// `random`, `greedy` or `perfect`, in any letter case; else nothing. Each can play any other game too.
  /// Throws InputError, here or in a later match, if the board is too large for `perfect`.
  [[nodiscard]] static std::optional<Player> built_in(std::string_view name, const Game& game);

  /// Reads what `to_string` gives. Throws InputError.
  [[nodiscard]] static Player from_text(std::string_view text, const Game& game);

  /// A program from players/, by its name without `.txt`, such as `champion-8x8`; else nothing.
  [[nodiscard]] static std::optional<Player> shipped(std::string_view name);

  /// A net that looks that many moves ahead, its own included. Throws InputError for any other player, or beyond 11.
  [[nodiscard]] Player looking_ahead(int moves) const;

  /// The game that it was bred for: the board, line, variant and arena. A built-in has none, and nor has a program
  /// whose text names none.
  [[nodiscard]] std::optional<Game> game() const;

  /// The same program or net, bringing that game. A net takes only the arena, since it knows the rest.
  [[nodiscard]] Player with_game(Game game) const;

  /// The same player, set up with as much care as that many games repay.
  [[nodiscard]] Player prepared_for(std::int64_t games) const;

  [[nodiscard]] bool is_program() const;

  /// Only of a program.
  [[nodiscard]] const Program& program() const;

  /// For the library itself.
  [[nodiscard]] const Policy& policy() const;

  /// A program's text, a built-in's name, or a line about a net.
  friend std::string to_string(const Player& player);

 private:
  std::shared_ptr<const Policy> policy_;  ///< Null for `random`.
};

}  // namespace doline
