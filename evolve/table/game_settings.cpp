#include "evolve/table/game_settings.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

void check_board_size(Extent size) {
  check_extent(size);
  if (std::max(size.width, size.height) > max_board_side)
    refuse("{} is too large; a board is at most 64x64", to_string(size));
}

Setting game_setting(Game& game) {
  return preset_setting(key::game, game_names(), "The board, the line and the rules of a known game",
                        [&game](std::size_t choice) {
                          const Game known = named_game(game_names().at(choice));
                          game.board = known.board;
                          game.line = known.line;
                          game.variant = known.variant;
                        });
}

}  // namespace

const std::vector<std::string>& game_names() {
  static const std::vector<std::string> names{"tic-tac-toe", "connect-four", "gomoku"};
  return names;
}

Settings settings_of(Variant& variant) {
  return {
      switch_setting(key::diagonals, variant.diagonals, "Diagonal lines count too"),
      switch_setting(key::gravity, variant.gravity, "A mark falls down its column"),
      choice_setting(key::win, variant.win, {"most", "first"},
                     "The winner has the most lines on the full board, or makes the first line"),
      switch_setting(key::exact_line, variant.exact_line, "A longer line counts for nothing, as in standard gomoku")};
}

Settings settings_of(Game& game) {
  const Settings settings{
      game_setting(game).common(),
      size_setting(key::board, game.board, check_board_size, "The board, up to 64x64").common(),
      integer_setting(key::line, game.line, 1, max_board_side, "The number of marks in a line that score a point"),
      integer_setting(
          key::opening, game.opening, {"auto", usual_opening}, 0, 4096,
          "The number of marks placed at random before the players start; auto is 4, or fewer on a tiny board"),
  };
  return in_group(game_group, settings + settings_of(game.variant));
}

Settings settings_of(ClassicRules& rules) {
  return in_group("Classic programs",
                  {
                      integer_setting("origin", rules.origin, 0, 1,
                                      "The coordinate of the first column and row in a classic program"),
                      choice_setting(key::sight, rules.sight, {"taken", "owner"},
                                     "What the look instruction returns: whether a cell is taken, or who owns it")
                          .formerly("taken"),
                      choice_setting("illegal", rules.illegal, {"retry", "pass"},
                                     "After an illegal move, a classic program either keeps running or passes"),
                      integer_setting(key::fuel, rules.fuel, {"auto", 0}, 1, 10'000'000,
                                      "The instructions that a classic program may run in one turn before it passes; "
                                      "auto is 8 for each cell, or up to 1024 "
                                      "under structured mutations"),
                  });
}

}  // namespace doline
