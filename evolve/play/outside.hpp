// Players whose moves come from outside the library: from another program, or a Python function.
#pragma once

#include <functional>
#include <string>

#include "evolve/player.hpp"

namespace doline {

/// The mover is x. It gives a column and a row, from (1, 1). It may be called from any thread.
using Chooser = std::function<Point(const Board& board, int line)>;

/// What else an engine has. Any of these may be empty.
struct OutsideHooks {
  std::function<void(const Game& game, bool first)> begin{};
  std::function<void(int own_points, int other_points)> end{};
  std::function<Player()> another{};  ///< A copy that can play at the same time.
};

/// If it throws an Error, or names no empty cell, the message gets its name and the position.
[[nodiscard]] Player outside_player(std::string name, Chooser choose, OutsideHooks hooks = {});

// These call a player's hooks, if it has any.
void begin_game(const Player& player, const Game& game, bool first);
void end_game(const Player& player, int own_points, int other_points);
[[nodiscard]] Player another(const Player& player);

/// The text of every such player, which is all that a checkpoint can keep of one.
inline constexpr std::string_view outside_text = "(outside)";

[[nodiscard]] bool is_outside(const Player& player);

/// As "5 4 4 x..../.o.../..#../.....": the width, the height, the line, and the rows.
[[nodiscard]] std::string position_line(const Board& board, int line);

}  // namespace doline
