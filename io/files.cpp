#include "io/files.hpp"

#include "cave/step/backend.hpp"
#include "evolve/kind/policy.hpp"
#include "io/base/input_file.hpp"
#include "io/game/arena_file.hpp"
#include "io/game/evolution_file.hpp"
#include "io/game/player_file.hpp"
#include "io/grid/grid_file.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

BitGrid load_grid(const Path& path) { return read_grid(path).grid; }

void save_grid(const Path& path, const BitGrid& grid, int scale) {
  check_extent(grid.size());
  if (scale < 1) refuse("a scale of {} is below 1", scale);
  GridHeader header{grid.size(), {}, scale};
  assign_size(header.facts, grid.size());
  require_grid_output(path, header);
  const auto writer = open_grid_writer(path, header);
  writer->write({grid, 0, grid.height()});
  writer->close(backend_of({}).count(grid));
  writer->publish();
}

Program read_program(const Path& path) {
  const Player player = read_player(path);
  if (!player.is_program()) refuse("{}: holds a net, which is not a program", path.string());
  return player.program();
}

Player read_player(const Path& path) {
  return blame(path.string(), [&] {
    return extension_of(path) == ".h5" ? read_champion(Hdf5Reader(path))
                                       : parse_player(read_text(path, max_program_bytes));
  });
}

void save_player(const Path& path, const Player& player) {
  if (!player.policy().kind()) refuse("{}: a built-in player has no file", path.string());
  require_extension(path, {player.is_program() ? ".txt" : ".h5"});
  player.is_program() ? write_file(path, to_string(player)) : write_net(path, player, {});
}

}  // namespace doline
