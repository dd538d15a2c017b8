#include "evolve/game.hpp"

#include <algorithm>

#include "evolve/table/game_geometry.hpp"
#include "evolve/table/game_settings.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

Game named_game(std::string_view name) {
  const std::size_t number = parse_choice(name, game_names());
  return {.board = std::array<Extent, 3>{{{3, 3}, {7, 6}, {15, 15}}}.at(number),
          .line = std::array{3, 4, 5}.at(number),
          .variant = {.diagonals = true, .gravity = number == 1, .win = Win::first}};
}

std::string to_string(const Game& game) {
  const auto [diagonals, gravity, win, exact_line] = game.variant;
  return fmt::format("{}, lines of {}{}{}{}{}", to_string(game.board), exact_line ? "exactly " : "", game.line,
                     diagonals ? ", diagonals" : "", gravity ? ", gravity" : "",
                     win == Win::first ? ", first line wins" : "");
}

Board Game::empty_board(std::uint64_t pair) const {
  if (in_caves && !draw_arena)
    refuse("`arena=cave` needs caves, which a program's text alone cannot draw; load its file with read_player");
  Board result{board};
  const BitGrid rock = draw_arena ? draw_arena(pair) : arena;
  if (rock.empty()) return result;
  if (rock.size() != board)
    refuse("`arena` is {}, but `board` is {}; leave `board` out", to_string(rock.size()), to_string(board));
  for (int cell = 0; cell < cells(); ++cell) {
    if (rock.wall({cell % board.width, cell / board.width})) result[cell] = Mark::rock;
  }
  return result;
}

BitGrid rock_of(const Board& board) {
  BitGrid arena(board.size);
  for (int cell = 0; cell < board.size.cells(); ++cell)
    arena.set(board.place_of(cell) - Point{1, 1}, board[cell] == Mark::rock);
  return arena;
}

Game resolved(Game game) {
  check_ranges(settings_of(game));
  if (game.line > std::max(game.board.width, game.board.height)) {
    refuse("`line={}` is longer than the {} board, so nobody could score; use a shorter line or a larger board",
           game.line, to_string(game.board));
  }
  const int open = common_board(game).count(Mark::empty);
  if (open == 0) refuse("`arena` is all rock; use one with some floor");
  if (game.opening == usual_opening) game.opening = std::min(4, open / 8 * 2);
  if (game.opening > open) refuse("`opening={}` is more than the board's {}", game.opening, counted(open, "open cell"));
  return game;
}

}  // namespace doline
