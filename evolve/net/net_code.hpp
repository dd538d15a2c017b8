// What the kernels take of a net: plain data only. docs/nets.md says what a net is.
#pragma once

#include <cstdint>

#include "evolve/table/codes.hpp"

namespace doline {

/// Weights lie in rows of this many units. The even units add to a board's value, and the odd ones take from it.
inline constexpr int row_units = 32;
inline constexpr int max_net_width = 8 * row_units;

/// A board's cells times the width, at most: a view keeps that many numbers.
inline constexpr int max_gains = 64 * max_board_words * row_units;

/// A local shape's row has this many units for each of its cells.
inline constexpr int cell_units = 4;
inline constexpr int max_local_cells = row_units / cell_units;

inline constexpr int max_shape_cells = 9;
inline constexpr int max_placements = 8192;
inline constexpr int max_local_placements = 64;

/// Local placements through one cell, at most.
inline constexpr int max_crossing = 4;

/// A point of margin, in weights and values.
inline constexpr int net_point = 1024;

/// A local weight is at most a point. That of a marked cell is so low that its units stay off.
inline constexpr int highest_local = net_point - 1;
inline constexpr int lowest_local = -max_crossing * highest_local;

inline constexpr int max_look_ahead = 11;

/// A placement through a cell.
struct Touch {
  std::uint16_t placement;
  std::uint16_t position;  ///< Of the cell in it.
};

/// A placement of a local shape. Its row may hold its cells in either order, so the sums of the placements that cross
/// it are kept both ways round: as slots of `cell_units`, numbered `(2 * placement + reversed) * 8 + position`.
struct LocalPlacement {
  std::int32_t length;
  std::uint16_t
      crossings[max_local_cells];  ///< Its number at each of its cells: `crossing * cell`, plus those before it.
  std::uint16_t slots[max_local_cells][2 * (max_crossing - 1)];  ///< Of the others through each of its cells.
};

struct LayoutCode {
  int width;       ///< Units for the whole board.
  int rock_state;  ///< What rock counts as in a pattern.
  int placements;
  int local_placements;                 ///< These come first.
  int crossing;                         ///< Local placements through every cell.
  int local_rows;                       ///< These come first too.
  int highest_global;                   ///< No global weight is further from 0, so that no sum of them overflows.
  std::int32_t steps[max_shape_cells];  ///< What my mark adds to a pattern, by its position. Theirs adds twice that.
  const std::uint16_t* positions;       ///< Of each placement, a bit for each of its cells.
  const std::uint16_t* cells;           ///< Of each placement, `max_shape_cells` apart.
  const std::int32_t* empty_patterns;   ///< Of each placement.
  const std::int32_t* first_touches;    ///< Of each cell, and then their number. A cell's local ones come first.
  const Touch* touches;
  const LocalPlacement* locals;
  /// For each pattern, where its first row lies among the weights, and one more if that is a local row in reverse.
  const std::uint32_t* rows;
};

struct NetCode : PlayerCode {
  LayoutCode layout;
  const std::int16_t* weights;  ///< At a multiple of 64 bytes.
  int depth;
};

}  // namespace doline
