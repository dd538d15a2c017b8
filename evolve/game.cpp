#include "evolve/game.hpp"

#include <algorithm>

#include "evolve/table/ground.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

void check_board_size(Extent size) {
  check_extent(size);
  if (std::max(size.width, size.height) > max_board_side)
    refuse("{} is too large; a board is at most 64x64", to_string(size));
}

const std::vector<std::string>& game_names() {
  static const std::vector<std::string> names{"tic-tac-toe", "connect-four", "gomoku"};
  return names;
}

/// It is never stored, since the settings that it sets are.
Setting game_setting(Game& game) {
  return {.name = "game",
          .placeholder = "NAME",
          .help = fmt::format("Set the board, the line and the rules to those of {}", one_of(game_names())),
          .set =
              [&](std::string_view name) {
                const Game named = named_game(name);
                game.board = named.board;
                game.line = named.line;
                game.variant = named.variant;
              },
          .get = [] { return Value(); },
          .preset = true};
}

}  // namespace

Game named_game(std::string_view name) {
  const std::size_t number = parse_choice(name, game_names());
  return {.board = std::array<Extent, 3>{{{3, 3}, {7, 6}, {15, 15}}}.at(number),
          .line = std::array{3, 4, 5}.at(number),
          .variant = {.diagonals = true, .gravity = number == 1, .win = Win::first}};
}

std::string to_string(const Game& game) {
  const auto [diagonals, gravity, win] = game.variant;
  return fmt::format("{}, lines of {}{}{}{}", to_string(game.board), game.line, diagonals ? ", diagonals" : "",
                     gravity ? ", gravity" : "", win == Win::first ? ", first line wins" : "");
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

Settings settings_of(Variant& variant) {
  return {
      switch_setting("diagonals", variant.diagonals, "Diagonal lines count too"),
      switch_setting("gravity", variant.gravity, "A mark falls down its column"),
      choice_setting("win", variant.win, {"most", "first"}, "The most lines on the full board win, or the first line")};
}

Settings settings_of(Game& game) {
  return Settings{
             game_setting(game),
             {"board", "WxH", "The board, up to 64x64",
              [&](std::string_view text) {
                game.board = parse_extent(text);
                check_board_size(game.board);
              },
              [&] { return Value(to_string(game.board)); }, [&] { check_board_size(game.board); }},
             integer_setting("line", game.line, 1, max_board_side, "Marks in a row or column that score a point"),
             integer_setting("opening", game.opening, {"auto", usual_opening}, 0, 4096,
                             "Marks placed at random before the players start; auto is 4, or fewer on a tiny board"),
         } +
         settings_of(game.variant);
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
