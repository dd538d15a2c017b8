// A position, in the plain form that people read and write. Matches run on bitboards; see play/referee.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/geometry.hpp"

namespace doline {

inline constexpr int max_board_side = 64;

/// x moves first.
enum class Mark : std::uint8_t { empty, x, o, rock };

[[nodiscard]] constexpr Mark mark_of(int seat) { return seat == 0 ? Mark::x : Mark::o; }

/// A cell's number counts in reading order from 0. A pass has none.
inline constexpr int no_cell = -1;

/// The cells of a game's turns, from the opening on; `no_cell` for a pass.
using Moves = std::vector<int>;

struct Board {
  Extent size;
  std::vector<Mark> marks = std::vector<Mark>(static_cast<std::size_t>(size.cells()));

  [[nodiscard]] Mark& operator[](std::int64_t cell) { return marks[static_cast<std::size_t>(cell)]; }
  [[nodiscard]] Mark operator[](std::int64_t cell) const { return marks[static_cast<std::size_t>(cell)]; }
  [[nodiscard]] int count(Mark mark) const;
  [[nodiscard]] std::vector<int> empty_cells() const;

  /// Column and row, from (1, 1).
  [[nodiscard]] Point place_of(int cell) const { return {cell % size.width + 1, cell / size.width + 1}; }
};

/// The most lines win when the board is full, or the first line ends the game with a point for its maker.
enum class Win { most, first };

/// How a game differs from the original one.
struct Variant {
  bool diagonals = false;
  bool gravity = false;  ///< A mark falls until it rests on a mark, rock or the bottom row.
  Win win = Win::most;
  bool exact_line = false;  ///< A longer line counts for nothing.

  friend bool operator==(const Variant&, const Variant&) = default;
};

/// Where a mark that is put on an empty cell comes to rest.
[[nodiscard]] int landing_cell(const Board& board, int cell, Variant variant);

/// The cells on which a mark can come to rest.
[[nodiscard]] std::vector<int> landing_cells(const Board& board, Variant variant);

/// Each horizontal and vertical window of `line` cells, as its cells; and each diagonal one, if the variant has those.
[[nodiscard]] std::vector<std::vector<int>> windows_of(Extent size, int line, Variant variant = {});

/// For each of those, the cells just beyond its ends that are on the board.
[[nodiscard]] std::vector<std::vector<int>> window_ends_of(Extent size, int line, Variant variant = {});

struct Score {
  std::array<int, 2> points{};  ///< Of x and of o.
  std::vector<bool> in_line{};  ///< For each cell.
};

/// Throws InputError if the line is under 1, or the board has not a mark for each cell.
[[nodiscard]] Score score(const Board& board, int line, Variant variant = {});

/// Reads rows of `x`, `o` (or `0`), `.` and `#`, with any bars and spaces. Throws InputError, naming the line.
[[nodiscard]] Board parse_board(std::string_view text);
[[nodiscard]] char letter_of(Mark mark);
[[nodiscard]] std::string to_string(const Board& board);

}  // namespace doline
