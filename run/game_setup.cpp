#include "run/game_setup.hpp"

#include "cave/cave.hpp"
#include "io/evolution_file.hpp"
#include "io/grid_file.hpp"
#include "kernels/refuse.hpp"
#include "run/run_folder.hpp"

namespace doline {
namespace {

/// A window on an endless cave of about a quarter rock: an edge of wall would choke a small board.
BitGrid draw_cave(Extent size, Seed key) {
  for (std::int64_t attempt = 0;; ++attempt) {
    BitGrid cave = make_cave(
        {.size = size, .fill = 0.35, .window = Point(), .seed = random_bits(key, Purpose::arena, {attempt})[0]});
    if (2 * tally(cave, Isa::scalar).walls <= size.cells()) return cave;
  }
}

}  // namespace

Setting arena_setting(std::string& arena) {
  return text_setting("arena", "FILE|cave", arena,
                      "Put rock on the board: the walls of a grid's file, or a new cave for each pair of games");
}

void set_arena(Game& game, const std::string& arena, const Given& given) {
  if (arena == cave_arena) {
    game.draw_arena = [size = game.board](Seed key) { return draw_cave(size, key); };
  } else if (!arena.empty()) {
    game.arena = read_grid(arena).grid;
    if (std::max(game.arena.width(), game.arena.height()) > max_board_side) {
      refuse("--arena: {} is {}, and a board is at most 64x64", arena, to_string(game.arena.size()));
    }
    if (!given.contains("board")) game.board = game.arena.size();
  }
}

Program load_program(const std::string& name, const Context& context) {
  if (!std::filesystem::is_directory(name)) return read_program(name);
  Program program;
  read_newest_checkpoint(name, context, [&](const Hdf5Reader& file) { program = read_champion(file); });
  return program;
}

Player load_player(const std::string& name, const Game& game, const Context& context, const Record& rules) {
  if (auto built_in = Player::built_in(name, game)) return *built_in;
  if (name != "-" && !std::filesystem::exists(name)) {
    refuse("{}: there is no such player; name a program's file, a run's folder, random, greedy or perfect", name);
  }
  Program program = load_program(name, context);
  if (program.kind == Kind::classic) restore(settings_of(program.rules), rules);
  return Player(std::move(program));
}

}  // namespace doline
