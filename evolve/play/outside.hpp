// Players whose moves come from outside the library: from another program, or a Python function.
#pragma once

#include <functional>
#include <string>

#include "evolve/player.hpp"

namespace doline {

/// The mover is x. It gives a column and a row, from (1, 1). It may be called from any thread.
using Chooser = std::function<Point(const Board& board, int line)>;

/// If it throws an Error, or names no empty cell, the message gets its name and the position.
[[nodiscard]] Player outside_player(std::string name, Chooser choose);

/// The text of every such player, which is all that a checkpoint can keep of one.
inline constexpr std::string_view outside_text = "(outside)";

[[nodiscard]] bool is_outside(const Player& player);

/// As "5 4 4 x..../.o.../..#../.....": the width, the height, the line, and the rows.
[[nodiscard]] std::string position_line(const Board& board, int line);

}  // namespace doline
