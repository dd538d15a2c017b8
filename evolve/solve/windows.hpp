// The rules of a game on a board that is small enough to search.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "evolve/table/game_geometry.hpp"

namespace doline {

inline constexpr int max_solved_cells = 21;
inline constexpr int max_solved_falling_cells = 30;  ///< With gravity.
inline constexpr int position_bits = 2 * max_solved_cells;

/// Whether a board is within those limits.
[[nodiscard]] bool is_small_enough_to_solve(const GameGeometry& geometry);

/// Without the library call that a build for any x86 makes of `std::popcount`.
[[nodiscard]] inline int count_cells(std::uint64_t cells) {
  cells -= (cells >> 1) & 0x5555555555555555;
  cells = (cells & 0x3333333333333333) + ((cells >> 2) & 0x3333333333333333);
  return static_cast<int>((((cells + (cells >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}

/// A board of one word, from the side of the player to move.
struct Standing {
  std::uint64_t mine = 0;
  std::uint64_t theirs = 0;
  std::uint64_t empty = 0;  ///< None, once the game is over.
};

/// The least and the most that the final margin can be, however the rest is played.
struct MarginBounds {
  int least = 0;
  int most = 0;
  std::uint64_t live = 0;  ///< The empty cells of windows that someone can still fill.
  std::uint64_t open = 0;  ///< All the cells of those windows.
  int made = 0;            ///< The margin so far.
  /// For my open windows and for theirs, the sum of 2^-gaps, in units of 2^-max_solved_falling_cells.
  std::array<std::int64_t, 2> threats{};
  std::array<std::uint64_t, 2> last_gaps{};  ///< The cells that would fill a window, for me and for them.
};

class Windows {
 public:
  /// Throws InputError if the board has more cells that are not rock than those limits, or more than 64 in all.
  explicit Windows(const GameGeometry& geometry);

  /// The cells on which a mark can come to rest.
  [[nodiscard]] std::uint64_t moves(const Standing& standing) const {
    return standing.empty & ~(variant_.gravity ? standing.empty >> (width_ - 1) >> 1 : 0);
  }

  /// Of a mark that is put on the cell with that bit.
  [[nodiscard]] std::uint64_t landing(const Standing& standing, std::uint64_t cell) const;

  /// From the other side, after one of those moves, or a pass for 0.
  [[nodiscard]] Standing after(const Standing& standing, std::uint64_t move) const;

  /// If neither side may pass, a window also needs enough turns to be left.
  [[nodiscard]] MarginBounds bounds(const Standing& standing, bool passing) const;

  /// Lines made so far: mine less theirs.
  [[nodiscard]] int margin(const Standing& standing) const;

  /// The cells, likeliest best move first. Returns their number.
  int order_moves(const Standing& standing, std::uint64_t cells, std::uint64_t* moves) const;

  /// A number that tells positions apart, below 2^position_bits.
  [[nodiscard]] std::uint64_t key(const Standing& standing) const;

  /// With gravity, the lesser of that and its mirror image's, if the rock allows.
  [[nodiscard]] std::uint64_t least_stacked_key(const Standing& standing) const;

 private:
  struct Window {
    std::uint64_t cells;
    std::uint64_t ends;  ///< Where lines must be exact, the cells on which its owner's mark would spoil it.
  };

  std::vector<Window> windows_;
  std::uint64_t open_;
  int line_;
  int width_;
  Variant variant_;
  std::array<std::array<std::uint64_t, 64>, 2> weights_{};  ///< With gravity, of each cell and of its image.
};

}  // namespace doline
