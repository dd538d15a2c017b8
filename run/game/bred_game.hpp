// The game that a player was bred for.
#pragma once

#include <optional>
#include <string>

#include "evolve/game.hpp"

namespace doline {

/// The arena that is a new cave for each pair of games.
inline constexpr std::string_view cave_arena = "cave";

struct BredGame {
  std::string player;
  Extent board;
  int line = 0;
  bool in_caves = false;
  BitGrid rock{};
  Variant variant{};
};

/// Of a run's folder or file, or of a net, with or without @N. Other players have none. Throws InputError.
[[nodiscard]] std::optional<BredGame> bred_game(const std::string& player);

}  // namespace doline
