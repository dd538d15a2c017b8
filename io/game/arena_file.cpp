#include "io/game/arena_file.hpp"

#include <algorithm>

#include "cave/step/arena.hpp"
#include "settings/record.hpp"

namespace doline {

void use_cave_arenas(Game& game) {
  game.in_caves = true;
  game.draw_arena = [size = game.board](Seed key) { return draw_cave_arena(size, key); };
}

Player parse_player(std::string_view text) {
  Program program = parse_program(text);
  if (program.game && program.game->in_caves) use_cave_arenas(*program.game);
  return Player(std::move(program));
}

void write_rock(Hdf5Writer& file, const Game& game) {
  if (game.arena.empty()) return;
  std::vector<std::uint8_t> rock;
  for (const Mark mark : game.empty_board().marks) rock.push_back(mark == Mark::rock ? 1 : 0);
  file.write("rock", rock, {game.board.height, game.board.width});
}

void read_arena(const Hdf5Reader& file, const std::string& group, Game& game) {
  if (to_text(lookup(file.attributes(group), "arena")) == cave_arena) use_cave_arenas(game);
  if (!file.has("rock")) return;
  Board board{game.board};
  std::ranges::transform(file.read<std::uint8_t>("rock", {game.board.height, game.board.width}), board.marks.begin(),
                         [](std::uint8_t rock) { return rock != 0 ? Mark::rock : Mark::empty; });
  game.arena = rock_of(board);
}

}  // namespace doline
