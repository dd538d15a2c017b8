// Exact values of small boards, by alpha-beta search with a table.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include <array>
#include "evolve/table/ground.hpp"
#include "kernels/context.hpp"

namespace doline {

inline constexpr int max_solved_cells = 21;

/// A board of one word, from the side of the player to move.
struct Standing {
  std::uint64_t mine = 0;
  std::uint64_t theirs = 0;
  std::uint64_t empty = 0;

  /// From the other side, after a move on the cell with that bit, or a pass for 0.
  [[nodiscard]] Standing after(std::uint64_t cell) const { return {theirs, mine | cell, empty & ~cell}; }
};

/// The least and the most that the final margin can be, however the rest is played.
struct MarginBounds {
  int least = 0;
  int most = 0;
  std::uint64_t live = 0;  ///< The empty cells of windows that someone can still fill.
  std::uint64_t open = 0;  ///< All the cells of those windows.
  int made = 0;            ///< The margin so far.
  /// For my open windows and for theirs, the sum of 2^-gaps, in units of 2^-max_solved_cells.
  std::array<std::int64_t, 2> threats{};
};

/// The windows of a board that is small enough to search.
class Windows {
 public:
  /// Throws InputError if the board has more than `max_solved_cells` that are not rock, or more than 64 in all.
  explicit Windows(const Ground& ground);

  /// If neither side may pass, a window also needs enough turns to be left.
  [[nodiscard]] MarginBounds bounds(const Standing& standing, bool passing) const;

  /// Lines made so far: mine less theirs.
  [[nodiscard]] int margin(const Standing& standing) const;

  /// The cells, likeliest best move first. Returns their number.
  int order_moves(const Standing& standing, std::uint64_t cells, std::uint64_t* moves) const;

  /// A number that tells positions apart, below 2^42.
  [[nodiscard]] std::uint64_t key(const Standing& standing) const;

 private:
  std::vector<std::uint64_t> windows_;
  std::uint64_t open_;
  int line_;
};

/// Any number of threads may use one solver, and share what it has learnt.
class Solver {
 public:
  /// Throws as `Windows` does.
  explicit Solver(const Ground& ground);

  /// The mover's final margin when both play their best.
  [[nodiscard]] int value(const Standing& standing, const Context& context = {});

  /// Every move that keeps that margin.
  [[nodiscard]] std::uint64_t best_moves(const Standing& standing);

 private:
  bool reaches(const Standing& standing, int goal);

  /// The least key among a position's mirror images and turns.
  [[nodiscard]] std::uint64_t least_key(const Standing& standing) const;

  /// For each byte of a key, what each of its values becomes under one symmetry.
  using KeyImages = std::array<std::array<std::uint64_t, 256>, 6>;

  Windows windows_;
  std::vector<KeyImages> symmetries_;
  std::vector<std::atomic<std::uint64_t>> table_;
};

}  // namespace doline
