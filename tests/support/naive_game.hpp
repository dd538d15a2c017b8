// The players, straight from their definitions.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <vector>

#include "evolve/match.hpp"
#include "evolve/play/kinds.hpp"
#include "tests/support/testing.hpp"

namespace doline::naive {

inline int cell_at(const Board& board, std::int64_t x, std::int64_t y) {
  return x >= 0 && y >= 0 && x < board.size.width && y < board.size.height ? static_cast<int>(y * board.size.width + x)
                                                                           : no_cell;
}

struct Classic {
  std::array<std::int64_t, 8> r{};
  std::size_t next = 0;
  std::int64_t instructions = 0;
  std::int64_t refused = 0;
  std::int64_t out_of_fuel = 0;
  std::set<Op> ran{};

  int turn(const Program& program, const Board& board, Mark mine) {
    const ClassicRules& rules = program.rules;
    for (std::int64_t fuel = rules.fuel > 0 ? rules.fuel : 8 * board.size.cells(); fuel > 0; --fuel) {
      const Instruction i = program.code[next];
      next = (next + 1) % program.code.size();
      ++instructions;
      ran.insert(i.op);
      const std::int64_t a = r[i.a];
      const std::int64_t b = r[i.b];
      const std::int64_t c = r[i.c];
      if (i.op == Op::set) r[i.a] = i.k;
      if (i.op == Op::inc) r[i.a] = a + i.k;
      if (i.op == Op::add) r[i.a] = b + c;
      if (i.op == Op::sub) r[i.a] = b - c;
      if (i.op == Op::mul) r[i.a] = b * c;
      if (i.op == Op::div) r[i.a] = c == 0 ? 0 : b / c;
      if (i.op == Op::mod) r[i.a] = c == 0 ? 0 : b % c;
      r[i.a] = wrapped(r[i.a] + 32768, 65536) - 32768;
      if (i.op == Op::jmp || (i.op == Op::jeq && a == b) || (i.op == Op::jne && a != b) || (i.op == Op::jlt && a < b))
        next = static_cast<std::size_t>(i.k);
      if (i.op == Op::size) r[i.a] = board.size.width, r[i.b] = board.size.height;
      if (i.op == Op::look) {
        const int cell = cell_at(board, b - rules.origin, c - rules.origin);
        r[i.a] = cell < 0                                             ? -1
                 : board[cell] == Mark::empty                         ? 0
                 : rules.sight == Sight::taken || board[cell] == mine ? 1
                 : board[cell] == Mark::rock                          ? 3
                                                                      : 2;
      }
      if (i.op != Op::place) continue;
      if (const int cell = cell_at(board, a - rules.origin, b - rules.origin); cell >= 0 && board[cell] == Mark::empty)
        return cell;
      ++refused;
      if (rules.illegal == Illegal::pass) return no_cell;
    }
    ++out_of_fuel;
    return no_cell;
  }
};

inline std::vector<std::vector<int>> windows(const Board& board, int line, Variant variant) {
  std::vector<std::vector<int>> all;
  for (const Point step : {Point{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
    for (int first = 0; first < board.size.cells() && (variant.diagonals || step.x * step.y == 0); ++first) {
      std::vector<int> window;
      for (Point at = board.place_of(first) - Point{1, 1}; std::ssize(window) < line; at = at + step)
        window.push_back(cell_at(board, at.x, at.y));
      if (std::ranges::count(window, no_cell) == 0) all.push_back(window);
    }
  }
  return all;
}

/// Whether a mark just beyond the window spoils it. A line that must be exact has at least two cells here.
inline bool is_overlong(const Board& board, const std::vector<int>& window, Mark mark, Variant variant) {
  if (!variant.exact_line) return false;
  const Point step = board.place_of(window.at(1)) - board.place_of(window[0]);
  return std::ranges::any_of(std::array{board.place_of(window[0]) - step, board.place_of(window.back()) + step},
                             [&](Point end) {
                               const int cell = cell_at(board, end.x - 1, end.y - 1);
                               return cell != no_cell && board[cell] == mark;
                             });
}

/// Of x and of o.
inline std::array<int, 2> points(const Board& board, int line, Variant variant) {
  std::array<int, 2> lines{};
  for (const std::vector<int>& window : windows(board, line, variant)) {
    for (const int seat : {0, 1}) {
      if (std::ranges::all_of(window, [&](int cell) { return board[cell] == mark_of(seat); }) &&
          !is_overlong(board, window, mark_of(seat), variant))
        ++lines.at(static_cast<std::size_t>(seat));
    }
  }
  return variant.win == Win::first ? std::array{std::min(lines[0], 1), std::min(lines[1], 1)} : lines;
}

inline bool is_over(const Board& board, int line, Variant variant) {
  return board.count(Mark::empty) == 0 ||
         (variant.win == Win::first && points(board, line, variant) != std::array{0, 0});
}

inline int landed(const Board& board, int cell, Variant variant) {
  if (cell == no_cell || !variant.gravity) return cell;
  const int below = cell_at(board, board.place_of(cell).x - 1, board.place_of(cell).y);
  return below != no_cell && board[below] == Mark::empty ? landed(board, below, variant) : cell;
}

inline std::vector<double> rater_worth(const Program& program, const Board& board, Mark mine, bool gravity = false) {
  const auto in_plane = [&](int plane, Mark mark) {
    const int own = mark == mine ? 1 : 0;
    const int other = mark == (mine == Mark::x ? Mark::o : Mark::x) ? 1 : 0;
    return plane == 0 ? own : plane == 1 ? other : plane == 2 ? static_cast<int>(mark == Mark::empty) : own - other;
  };
  std::vector<double> sum(board.marks.size());
  for (std::size_t turn = 0; turn < (gravity ? 2 : 4); ++turn) {
    std::vector<std::array<int, 8>> r(sum.size());
    for (const Instruction& i : program.code) {
      const auto old = r;
      const Point offset =
          gravity && turn == 1
              ? Point{-i.dx, i.dy}
              : std::array<Point, 4>{{{i.dx, i.dy}, {i.dy, -i.dx}, {-i.dx, -i.dy}, {-i.dy, i.dx}}}[turn];
      for (std::size_t cell = 0; cell < sum.size(); ++cell) {
        const Point at = board.place_of(static_cast<int>(cell)) - Point{1, 1} + offset;
        const int far = cell_at(board, at.x, at.y);
        const auto there = [&](std::size_t reg) { return far < 0 ? 0 : old[static_cast<std::size_t>(far)][reg]; };
        const int b = old[cell][i.b];
        const int c = old[cell][i.c];
        int value = i.k;
        if (i.op == Op::add) value = b + c;
        if (i.op == Op::sub) value = b - c;
        if (i.op == Op::mul) value = b * c;
        if (i.op == Op::min) value = std::min(b, c);
        if (i.op == Op::max) value = std::max(b, c);
        if (i.op == Op::look_plane) value = far < 0 ? 0 : in_plane(i.b, board[far]);
        if (i.op == Op::shift) value = there(i.b);
        if (i.op == Op::addshift) value = b + there(i.c);
        r[cell][i.a] = std::clamp(value, -128, 127);
      }
    }
    for (std::size_t cell = 0; cell < sum.size(); ++cell) sum[cell] += r[cell][0];
  }
  return sum;
}

inline std::vector<double> greedy_worth(const Board& board, int line, Mark mine, Variant variant = {}) {
  std::vector<double> sum(board.marks.size());
  for (const std::vector<int>& window : windows(board, line, variant)) {
    const auto count = [&](Mark mark) {
      return std::ranges::count_if(window, [&](int cell) { return board[cell] == mark; });
    };
    const auto own = count(mine);
    const auto other = count(mine == Mark::x ? Mark::o : Mark::x);
    if (count(Mark::rock) > 0) continue;
    for (const int cell : window)
      sum[static_cast<std::size_t>(cell)] += (other == 0 ? std::pow(2, own) : 0) + (own == 0 ? std::pow(2, other) : 0);
  }
  return sum;
}

/// Those of the cells on which that mark would fill a window.
inline std::vector<int> completing(const Board& board, const std::vector<int>& cells, int line, Mark mark,
                                   Variant variant) {
  std::vector<bool> fills(board.marks.size());
  for (const std::vector<int>& window : windows(board, line, variant)) {
    if (std::ranges::count_if(window, [&](int cell) { return board[cell] == mark; }) != line - 1) continue;
    if (is_overlong(board, window, mark, variant)) continue;
    for (const int cell : window) fills[static_cast<std::size_t>(cell)] = true;
  }
  std::vector<int> found = cells;
  std::erase_if(found, [&](int cell) { return !fills[static_cast<std::size_t>(cell)]; });
  return found;
}

/// Where a rater, `greedy` or `random` may move.
inline std::vector<int> choices(const Player& player, const Board& board, int line, Mark mine, Variant variant = {}) {
  std::vector<int> cells = board.empty_cells();
  std::erase_if(cells, [&](int cell) { return landed(board, cell, variant) != cell; });
  if (!player.is_program() && to_string(player) == "random") return cells;
  if (!player.is_program() && variant.win == Win::first) {
    std::vector<int> urgent = completing(board, cells, line, mine, variant);
    if (urgent.empty()) urgent = completing(board, cells, line, mine == Mark::x ? Mark::o : Mark::x, variant);
    if (!urgent.empty()) cells = urgent;
  }
  const std::vector<double> worth = player.is_program() ? rater_worth(player.program(), board, mine, variant.gravity)
                                                        : greedy_worth(board, line, mine, variant);
  const auto of = [&](int cell) { return worth[static_cast<std::size_t>(cell)]; };
  const double top = of(std::ranges::max(cells, {}, of));
  std::erase_if(cells, [&](int cell) { return of(cell) < top; });
  return cells;
}

/// Any valid program, with extreme operands far more often than evolution draws them.
inline Program wild_program(Kind kind, Dice& dice) {
  Program program{kind};
  const auto length = static_cast<int>(dice.between(1, 24));
  const std::int64_t registers = dice.pick({2, 3, 8});
  const int most = kind == Kind::classic ? 32767 : 127;
  for (int i = 0; i < length; ++i) {
    const Form& form = program_kind_of(kind).forms[dice.bits() % program_kind_of(kind).forms.size()];
    Instruction& instruction = program.code.emplace_back(Instruction{form.op});
    for (const char letter : form.operands) {
      const std::int64_t value = letter <= 'c'   ? dice.between(0, registers - 1)
                                 : letter == 'l' ? dice.between(0, length - 1)
                                 : letter == 'p' ? dice.between(0, 3)
                                 : letter == 'k'
                                     ? dice.pick({-most - 1, most, -1, 0, 1, 1, 2, 11})
                                     : dice.pick({std::int64_t{0}, dice.between(-2, 2), dice.between(-7, 7)});
      set_operand(instruction, letter, static_cast<int>(value));
    }
  }
  if (kind == Kind::classic)
    program.rules = {dice.pick({0, 1}), dice.pick({Sight::taken, Sight::owner}),
                     dice.pick({Illegal::retry, Illegal::pass}), dice.pick({0, 0, 1, 13})};
  return program;
}

/// From 0, the original game, to 7.
inline Variant variant_numbered(std::int64_t number) {
  return {(number & 1) != 0, (number & 2) != 0, (number & 4) != 0 ? Win::first : Win::most};
}

inline Game random_game(Dice& dice, Extent board) {
  Game game{board, static_cast<int>(dice.between(
                       1, std::min<std::int64_t>(std::max(board.width, board.height), dice.pick({4, 4, 40}))))};
  if (dice.between(0, 1) == 1) game.arena = BitGrid(board);
  for (std::int64_t cell = 1; cell < board.cells() && !game.arena.empty(); ++cell)
    game.arena.set({cell % board.width, cell / board.width}, dice.between(0, 5) == 0);
  return game;
}

}  // namespace doline::naive
