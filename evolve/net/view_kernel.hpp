// The values of all moves on a board. What each move would change is kept, and a mark alters that only for the cells
// that share a placement with it.
#pragma once

#include "evolve/net/sums_kernel.hpp"

namespace doline::DOLINE_ISA {

class NetView : private NetSums {
 public:
  void start(const BoardCode& board, const NetCode& net, const std::uint64_t* mine, const std::uint64_t* theirs,
             const std::uint64_t* empty) {
    NetSums::start(board, net, mine, theirs, empty);
    std::memset(gains_, 0, sizeof(*gains_) * static_cast<std::size_t>(board.width * board.height * layout_.width));
    for (int placement = 0; placement < layout_.local_placements; ++placement) look_up_moves(placement);
    with_width([&](int width) __attribute__((always_inline)) {
      for (int placement = layout_.local_placements; placement < layout_.placements; ++placement)
        add_gains(placement, width);
    });
  }

  /// Adds to a cell's state. A negative state takes back the latest mark: a marked cell's gain waits unchanged.
  DOLINE_INLINE void mark(int cell, int state) {
    for (const Touch touch : local_touches(cell)) {
      mark_local(touch, state);
      look_up_moves(touch.placement);
    }
    with_width([&](int width) __attribute__((always_inline)) {
      for (const Touch touch : global_touches(cell)) {
        const std::uint32_t* const before = layout_.rows + patterns_[touch.placement];
        mark_global(touch, state, width);
        change_gains(touch, before, width);
      }
    });
  }

  /// Calls `take(cell, value)` for each empty cell, with the margin that this side expects once it has marked it.
  template <class Take>
  DOLINE_INLINE void value_moves(const std::uint64_t* empty, int words, Take take) {
    const int local_value = light_cells();
    const auto each_move = [&](int width, int crossing) __attribute__((always_inline)) {
      for (int word = 0; word < words; ++word) {
        for (std::uint64_t cells = empty[word]; cells != 0; cells &= cells - 1) {
          const int cell = 64 * word + __builtin_ctzll(cells);
          take(cell, local_value + value_after(cell, width, crossing));
        }
      }
    };
    // The usual nets get loops of a known length.
    if (layout_.width == row_units && layout_.crossing == 0) return each_move(row_units, 0);
    if (layout_.width == row_units && layout_.crossing == 2) return each_move(row_units, 2);
    each_move(layout_.width, layout_.crossing);
  }

  /// Once these are changed, moves can no longer be valued.
  [[nodiscard]] DOLINE_INLINE NetSums& sums() { return *this; }

 private:
  /// What my mark on a cell would make of a local placement through it.
  struct LocalMove {
    std::uint32_t row;       ///< In the weights.
    std::uint16_t crossing;  ///< In `crossing_`.
    std::uint16_t own;       ///< The cell's units now, in `lit_`.
  };

  [[nodiscard]] DOLINE_INLINE std::int16_t* gain_of(int placement, int position, int width) {
    return gains_ + layout_.cells[placement * max_shape_cells + position] * width;
  }

  DOLINE_INLINE void add_gains(int placement, int width) {
    const std::uint32_t* const rows = layout_.rows + patterns_[placement];
    const std::int16_t* const row = weights_ + *rows;
    for (unsigned left = vacant_[placement]; left != 0; left &= left - 1) {
      const int position = __builtin_ctz(left);
      const std::int16_t* const next = weights_ + rows[layout_.steps[position]];
      std::int16_t* const gain = gain_of(placement, position, width);
      for (int at = 0; at < width; at += part_units)
        store_units(gain + at, load_units(gain + at) - load_units(row + at) + load_units(next + at));
    }
  }

  /// For the other empty cells of a placement whose pattern was the one at `old_rows`.
  DOLINE_INLINE void change_gains(Touch touch, const std::uint32_t* old_rows, int width) {
    const std::uint32_t* const rows = layout_.rows + patterns_[touch.placement];
    const unsigned others = vacant_[touch.placement] & ~(1U << touch.position);
    for (int first = 0; first < width; first += row_units) {
      const std::int16_t* const weights = weights_ + first;
      Shorts change[row_parts];
      for (int i = 0, at = 0; i < row_parts; ++i, at += part_units)
        change[i] = load_units(weights + *rows + at) - load_units(weights + *old_rows + at);
      for (unsigned left = others; left != 0; left &= left - 1) {
        const int position = __builtin_ctz(left);
        const std::int16_t* const next = weights + rows[layout_.steps[position]];
        const std::int16_t* const old_next = weights + old_rows[layout_.steps[position]];
        std::int16_t* const gain = gain_of(touch.placement, position, width) + first;
        for (int i = 0, at = 0; i < row_parts; ++i, at += part_units)
          store_units(gain + at, load_units(gain + at) - change[i] - load_units(old_next + at) + load_units(next + at));
      }
    }
  }

  /// Finds the rows that my moves in a local placement would lead to, and fetches them now: most are not in the cache.
  DOLINE_INLINE void look_up_moves(int placement) {
    const LocalPlacement& local = layout_.locals[placement];
    const std::uint32_t* const rows = layout_.rows + patterns_[placement];
    const int reversed = static_cast<int>(*rows & 1);
    const int first_own = placement * row_units + reversed * (local.length - 1) * cell_units;
    const int own_step = (1 - 2 * reversed) * cell_units;
    for (unsigned left = vacant_[placement]; left != 0; left &= left - 1) {
      const int position = __builtin_ctz(left);
      const std::uint32_t entry = rows[layout_.steps[position]];
      __builtin_prefetch(row_at(entry));
      LocalMove& move = local_moves_[local.crossings[position]];
      move.row = entry & ~1U;
      move.crossing = static_cast<std::uint16_t>(crossing_at(placement, entry));
      move.own = static_cast<std::uint16_t>(first_own + position * own_step);
    }
  }

  /// Notes the cells' units as they are, and returns what they add to the value.
  DOLINE_INLINE int light_cells() {
    Pairs sum = splat_pairs(0);
    const int placements = layout_.local_placements;
    for (int placement = 0; placement < placements; ++placement) {
      for (int at = 0; at < row_units; at += part_units) {
        Shorts units = local_units(placement, at);
        Pairs pairs = worth(units);
        store_units(lit_ + placement * row_units + at, units);
        std::memcpy(worths_ + (placement * row_units + at) / 2, &pairs, sizeof(pairs));
        sum = sum + pairs;
      }
    }
    return layout_.crossing == 0 ? 0 : sum_of(sum) / layout_.crossing;
  }

  /// The value of the board's units after a move, and the change in that of the cells'.
  [[nodiscard]] DOLINE_INLINE int value_after(int cell, int width, int crossing) const {
    const LocalMove* const moves = local_moves_ + (crossing == 0 ? 0 : crossing * cell);
    Pairs value = splat_pairs(0);
    for (int at = 0; at < width; at += part_units) {
      Shorts units = rectified(load_units(sums_ + at) + load_units(gains_ + cell * width + at));
      for (int k = 0; k < crossing && at < row_units; ++k) {
        units = units - load_units(lit_ + (moves[k].own & -row_units) + at) +
                rectified(load_units(crossing_ + moves[k].crossing + at) + load_units(weights_ + moves[k].row + at));
      }
      value = value + worth(units);
    }
    if (crossing <= 1) return sum_of(value);
    // Each of those placements has taken away the units of the cell itself, which counted only once.
    const std::int32_t* const own = worths_ + moves->own / 2;
    return sum_of(value) + (crossing - 1) * (own[0] + own[1]);
  }

  alignas(64) std::int16_t lit_[max_local_placements * row_units];
  alignas(64) std::int32_t worths_[max_local_placements * row_units / 2];  ///< Of `lit_`, two by two.
  LocalMove local_moves_[max_local_placements * max_local_cells];
  /// For each empty cell, what my mark on it would add to the board's sums.
  alignas(64) std::int16_t gains_[max_gains];
};

}  // namespace doline::DOLINE_ISA
