#include "run/game/game_setup.hpp"

#include "cave/cave.hpp"
#include "evolve/play/kinds.hpp"
#include "io/game/evolution_file.hpp"
#include "io/grid/grid_file.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"
#include "run/base/run_folder.hpp"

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

bool has_file(const std::string& name) {
  std::error_code error;
  return name == "-" || std::filesystem::exists(name, error);
}

std::optional<Program> program_without_file(const std::string& name) {
  if (has_file(name)) return std::nullopt;
  if (name.find('\n') != std::string::npos) return blame("the program", [&] { return parse_program(name); });
  const auto shipped = Player::shipped(name);
  return shipped ? std::optional(shipped->program()) : std::nullopt;
}

}  // namespace

Setting arena_setting(std::string& arena) {
  return text_setting("arena", "FILE|cave", arena,
                      "Put rock on the board: the walls of a grid's file, or a new cave for each pair of games");
}

void set_arena(Game& game, const std::string& arena, const Given& given) {
  if (arena == cave_arena) {
    game.draw_arena = [size = game.board](Seed key) { return draw_cave(size, key); };
  } else if (!arena.empty() || !game.arena.empty()) {
    if (game.arena.empty()) game.arena = read_grid(arena).grid;
    if (std::max(game.arena.width(), game.arena.height()) > max_board_side) {
      refuse("`arena`: {} is {}, and a board is at most 64x64", arena.empty() ? "the grid" : arena,
             to_string(game.arena.size()));
    }
    if (!given.contains("board")) game.board = game.arena.size();
  }
}

Program load_program(const std::string& name, const Context& context) {
  if (auto program = program_without_file(name)) return *program;
  if (!std::filesystem::is_directory(name)) return read_program(name);
  Program program;
  read_newest_checkpoint(name, context, [&](const Hdf5Reader& file) { program = read_champion(file); });
  return program;
}

Player load_player(const std::string& name, const Game& game, const Context& context, const Record& rules) {
  if (auto built_in = Player::built_in(name, game)) return *built_in;
  if (!has_file(name) && !program_without_file(name)) {
    refuse(
        "{}: there is no such player; name a program's file, a run's folder, random, greedy, perfect, champion-5x4 or "
        "champion-8x8",
        name);
  }
  Program program = load_program(name, context);
  set_from(program_kind_of(program.kind).heading_of(program), rules);
  return Player(std::move(program));
}

Settings GameRequest::settings() {
  Settings rules = settings_of(rules_);
  for (Setting& setting : rules) setting.help += " [the program's own]";
  return settings_of(game_) + Settings{arena_setting(arena_)} + rules;
}

Game GameRequest::game(const Given& given) const {
  Game game = game_;
  set_arena(game, arena_, given);
  return resolved(game);
}

Player GameRequest::player(const std::string& name, const Game& game, const Given& given, const Context& context) {
  Record rules = store(settings_of(rules_));
  std::erase_if(rules, [&](const auto& rule) { return !given.contains(rule.first); });
  return load_player(name, game, context, rules);
}

}  // namespace doline
