// Grids and players in files. The extension picks the format; docs/files.md describes each.
//
// A file that is missing or wrong throws InputError, naming it and the cause. A write that fails throws Error, and
// leaves what was there before.
#pragma once

#include <filesystem>

#include "evolve/player.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

[[nodiscard]] BitGrid load_grid(const std::filesystem::path& path);

/// In a picture, a cell is `scale` pixels wide.
void save_grid(const std::filesystem::path& path, const BitGrid& grid, int scale = 1);

/// A program's text, or the champion of a checkpoint.
[[nodiscard]] Program read_program(const std::filesystem::path& path);

/// Either of those, or a net's `.h5`. `Player::game` gives the game that the file brings.
[[nodiscard]] Player read_player(const std::filesystem::path& path);

/// A program as `.txt`, or a net as `.h5`, with its game.
void save_player(const std::filesystem::path& path, const Player& player);

}  // namespace doline
