// Anything that can take a seat: a program or a built-in. Copies are cheap, and share the program.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "evolve/game.hpp"
#include "evolve/game_kernels.hpp"
#include "evolve/program.hpp"

namespace doline {

/// For `run_turn`. It is valid while the program lives.
[[nodiscard]] ClassicCode classic_code(const Program& program, Extent board);

class Player {
 public:
  /// `random`.
  Player() = default;

  /// Throws InputError if the program is not valid.
  explicit Player(Program program);

  /// `random`, `greedy` or `perfect`, in any letter case; else nothing. Throws InputError if the board is too large for
  /// `perfect`.
  [[nodiscard]] static std::optional<Player> built_in(std::string_view name, const Game& game);

  [[nodiscard]] bool is_program() const;
  [[nodiscard]] bool is(Kind kind) const { return is_program() && program().kind == kind; }

  /// Only of a program.
  [[nodiscard]] const Program& program() const;

  /// `fingerprint` of the program without its dead code.
  [[nodiscard]] std::uint64_t behaviour() const;

  /// For the kernels. It is valid while this player or a copy lives.
  [[nodiscard]] PlayerCode code(Extent board) const;

  /// A program's text, or a built-in's name.
  friend std::string to_string(const Player& player);

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace doline
