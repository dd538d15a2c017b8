#include "evolve/solve/windows.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "evolve/table/symmetry.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

[[noreturn]] void refuse_size(const GameGeometry& geometry) {
  refuse(
      "the {} board is too large to solve; use a board with at most {} open cells, such as {}, and at most 64 cells in "
      "total",
      to_string(geometry.board), geometry.variant.gravity ? max_solved_falling_cells : max_solved_cells,
      geometry.variant.gravity ? "6x5" : "5x4 or 7x3");
}

std::uint64_t open_cells(const GameGeometry& geometry) {
  if (!is_small_enough_to_solve(geometry)) refuse_size(geometry);
  return geometry.open;
}

/// A stack of marks is a number whose digits, from the lowest mark up, are 1 or 2 in base 2. A key has each stack as
/// one digit, so it is the sum of these weights, twice for my marks.
std::array<std::uint64_t, 64> stack_weights(const GameGeometry& geometry) {
  std::array<std::uint64_t, 64> weights{};
  std::uint64_t base = 1;
  for (std::int64_t x = 0; x < geometry.board.width; ++x) {
    std::uint64_t power = 1;
    for (std::int64_t cell = geometry.board.cells() - geometry.board.width + x;; cell -= geometry.board.width) {
      if (cell >= 0 && ((geometry.open >> cell) & 1) != 0) {
        weights.at(static_cast<std::size_t>(cell)) = base * power;
        power *= 2;
      } else {
        base *= 2 * std::exchange(power, 1) - 1;
      }
      if (cell < 0) break;
    }
  }
  if (base >> position_bits != 0)
    refuse("the {} board has too many columns to solve; use at most 26", to_string(geometry.board));
  return weights;
}

std::uint64_t weigh(const Standing& standing, const std::array<std::uint64_t, 64>& weights) {
  std::uint64_t sum = 0;
  for (std::uint64_t rest = standing.mine | standing.theirs; rest != 0; rest &= rest - 1) {
    const int cell = std::countr_zero(rest);
    sum += weights[static_cast<std::size_t>(cell)] << ((standing.mine >> cell) & 1);
  }
  return sum;
}

}  // namespace

bool is_small_enough_to_solve(const GameGeometry& geometry) {
  const int most = geometry.variant.gravity ? max_solved_falling_cells : max_solved_cells;
  return count_cells(geometry.open) <= most && geometry.board.cells() <= 64;
}

Windows::Windows(const GameGeometry& geometry)
    : open_(open_cells(geometry)),
      line_(geometry.line),
      width_(static_cast<int>(geometry.board.width)),
      variant_(geometry.variant) {
  const auto set_of = [](const std::vector<int>& cells) {
    std::uint64_t set = 0;
    for (const int cell : cells) set |= std::uint64_t{1} << cell;
    return set;
  };
  const auto windows = windows_of(geometry.board, geometry.line, variant_);
  const auto ends = window_ends_of(geometry.board, geometry.line, variant_);
  for (std::size_t i = 0; i < windows.size(); ++i) {
    if ((set_of(windows[i]) & ~open_) == 0)
      windows_.push_back({set_of(windows[i]), variant_.exact_line ? set_of(ends[i]) : 0});
  }
  if (!variant_.gravity) return;
  weights_[0] = stack_weights(geometry);
  for (std::size_t cell = 0; std::cmp_less(cell, geometry.board.cells()); ++cell) {
    const auto at = static_cast<std::int64_t>(cell);
    weights_[1].at(cell) =
        weights_[0].at(static_cast<std::size_t>(image_of({at % width_, at / width_}, 1, geometry.board)));
  }
  const auto is_rock = [](std::uint64_t weight) { return weight == 0; };
  if (!std::ranges::equal(weights_[0], weights_[1], {}, is_rock, is_rock)) weights_[1] = weights_[0];
}

std::uint64_t Windows::landing(const Standing& standing, std::uint64_t cell) const {
  while (cell != 0 && (cell & moves(standing)) == 0) cell <<= width_;
  return cell;
}

Standing Windows::after(const Standing& standing, std::uint64_t move) const {
  const std::uint64_t marks = standing.mine | move;
  const bool ends = variant_.win == Win::first && std::ranges::any_of(windows_, [&](Window window) {
                      return (marks & (window.cells | window.ends)) == window.cells;
                    });
  return {standing.theirs, marks, ends ? 0 : standing.empty & ~move};
}

MarginBounds Windows::bounds(const Standing& standing, bool passing) const {
  const int left = count_cells(standing.empty);
  const int my_turns = passing ? left : (left + 1) / 2;
  const int their_turns = passing ? left : left / 2;
  MarginBounds result;
  for (const auto [window, ends] : windows_) {
    const std::uint64_t gaps = window & standing.empty;
    const int needed = count_cells(gaps);
    const bool mine = ((window | ends) & standing.mine) + gaps == window && needed <= my_turns;
    const bool theirs = ((window | ends) & standing.theirs) + gaps == window && needed <= their_turns;
    const bool settled = ((window | ends) & standing.empty) == 0;
    result.most += static_cast<int>(mine) - static_cast<int>(theirs && settled);
    result.least += static_cast<int>(mine && settled) - static_cast<int>(theirs);
    result.open |= (mine || theirs) && gaps != 0 ? window : 0;
    const std::int64_t threat = gaps == 0 ? 0 : std::int64_t{1} << (max_solved_falling_cells - needed);
    result.threats[0] += mine ? threat : 0;
    result.threats[1] += theirs ? threat : 0;
    result.last_gaps[0] |= mine && needed == 1 ? gaps : 0;
    result.last_gaps[1] |= theirs && needed == 1 ? gaps : 0;
    result.made += gaps == 0 ? static_cast<int>(mine) - static_cast<int>(theirs) : 0;
  }
  result.live = result.open & standing.empty;
  if (variant_.win == Win::first) {
    for (int* margin : {&result.least, &result.most, &result.made}) *margin = std::clamp(*margin, -1, 1);
  }
  return result;
}

int Windows::margin(const Standing& standing) const { return bounds({standing.mine, standing.theirs, 0}, false).most; }

int Windows::order_moves(const Standing& standing, std::uint64_t cells, std::uint64_t* moves) const {
  std::array<std::int32_t, 64> worth{};
  for (const auto [window, ends] : windows_) {
    const std::uint64_t gaps = window & standing.empty;
    const int sides =
        static_cast<int>((window & standing.mine) == 0) + static_cast<int>((window & standing.theirs) == 0);
    const std::int32_t weight = sides << std::min(line_ - count_cells(gaps), 20);
    for (std::uint64_t rest = sides > 0 ? gaps : 0; rest != 0; rest &= rest - 1)
      worth[static_cast<std::size_t>(std::countr_zero(rest))] += weight;
  }
  int count = 0;
  for (; cells != 0; cells &= cells - 1) {
    const auto cell = static_cast<std::size_t>(std::countr_zero(cells));
    moves[count++] = static_cast<std::uint64_t>(worth[cell]) << 6 | cell;
  }
  std::sort(moves, moves + count, std::greater());
  for (int i = 0; i < count; ++i) moves[i] = std::uint64_t{1} << (moves[i] & 63);
  return count;
}

std::uint64_t Windows::key(const Standing& standing) const {
  if (variant_.gravity) return weigh(standing, weights_[0]);
  // Rock counts as both marks.
  const std::uint64_t first = ~(standing.theirs | standing.empty) & open_;
  const std::uint64_t second = ~(standing.mine | standing.empty) & open_;
  if (open_ >> max_solved_cells == 0) return first << max_solved_cells | second;
  std::uint64_t packed = 0;
  for (std::uint64_t rest = open_; rest != 0; rest &= rest - 1) {
    const int cell = std::countr_zero(rest);
    packed = packed << 2 | ((first >> cell) & 1) << 1 | ((second >> cell) & 1);
  }
  return packed;
}

std::uint64_t Windows::least_stacked_key(const Standing& standing) const {
  return std::min(weigh(standing, weights_[0]), weigh(standing, weights_[1]));
}

}  // namespace doline
