// A board as a net sees it from one side, kept up to date move by move.
#pragma once

#include "evolve/net/units_kernel.hpp"
#include "evolve/table/cell_set.hpp"

namespace doline::DOLINE_ISA {

inline constexpr int my_state = 1;
inline constexpr int their_state = 2;

class NetView {
 public:
  void start(const BoardCode& board, const NetCode& net, const std::uint64_t* mine, const std::uint64_t* theirs,
             const std::uint64_t* empty) {
    layout_ = net.layout;
    weights_ = net.weights;
    std::memcpy(patterns_, layout_.empty_patterns, sizeof(*patterns_) * static_cast<std::size_t>(layout_.placements));
    std::memcpy(vacant_, layout_.positions, sizeof(*vacant_) * static_cast<std::size_t>(layout_.placements));
    const int cells = board.width * board.height;
    for (int first = 0; first < cells; first += 64) {
      const std::uint64_t on_board =
          cells - first >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << (cells - first)) - 1;
      for (std::uint64_t taken = on_board & ~empty[first / 64]; taken != 0; taken &= taken - 1) {
        const int cell = first + __builtin_ctzll(taken);
        const int state = layout_.rock_state +
                          static_cast<int>(contains(mine, cell)) * (my_state - layout_.rock_state) +
                          static_cast<int>(contains(theirs, cell)) * (their_state - layout_.rock_state);
        for (const Touch touch : touches_of(cell)) change_pattern(touch, state);
      }
    }
    std::memset(sums_, 0, sizeof(*sums_) * static_cast<std::size_t>(layout_.width));
    std::memset(crossing_, 0, 2 * sizeof(*crossing_) * static_cast<std::size_t>(layout_.local_placements));
    alignas(64) static constexpr std::int16_t nothing[max_net_width] = {};
    for (int placement = 0; placement < layout_.placements; ++placement) {
      entries_[placement] = layout_.rows[patterns_[placement]];
      look_up_moves(placement);
    }
    for (int placement = 0; placement < layout_.placements; ++placement) replace(placement, nothing, 0);
  }

  /// Adds to a cell's state. A negative state takes a mark back.
  DOLINE_INLINE void mark(int cell, int state) {
    mark_for_review(cell, state);
    for (const Touch touch : touches_of(cell)) look_up_moves(touch.placement);
  }

  /// The same, if `value_moves` will not be called again.
  DOLINE_INLINE void mark_for_review(int cell, int state) {
    for (const Touch touch : touches_of(cell)) {
      const std::uint32_t before = entries_[touch.placement];
      change_pattern(touch, state);
      entries_[touch.placement] = layout_.rows[patterns_[touch.placement]];
      replace(touch.placement, row_at(before), before & 1);
    }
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

  struct Touches {
    const Touch* first;
    const Touch* last;

    [[nodiscard]] DOLINE_INLINE const Touch* begin() const { return first; }
    [[nodiscard]] DOLINE_INLINE const Touch* end() const { return last; }
  };

  [[nodiscard]] DOLINE_INLINE Touches touches_of(int cell) const {
    return {layout_.touches + layout_.first_touches[cell], layout_.touches + layout_.first_touches[cell + 1]};
  }

  /// The first of the rows that a placement looks up.
  [[nodiscard]] DOLINE_INLINE std::uint32_t row_of(int placement) const { return entries_[placement] / row_units; }

  /// Some of the board's units, or of those of a local placement's cells in the order of its row.
  [[nodiscard]] DOLINE_INLINE Shorts global_units(int first) const { return rectified(load_units(sums_ + first)); }
  [[nodiscard]] DOLINE_INLINE Shorts local_units(int placement, int first) const {
    return local_units(placement, entries_[placement], first);
  }

 private:
  DOLINE_INLINE void change_pattern(Touch touch, int state) {
    patterns_[touch.placement] += state * layout_.steps[touch.position];
    vacant_[touch.placement] ^= static_cast<std::uint16_t>(1U << touch.position);
  }

  /// Finds the rows that my moves in a placement would lead to, and fetches them now: most are not in the cache.
  DOLINE_INLINE void look_up_moves(int placement) {
    const std::uint32_t* const rows = layout_.rows + patterns_[placement];
    for (unsigned left = vacant_[placement]; left != 0; left &= left - 1) {
      const int position = __builtin_ctz(left);
      __builtin_prefetch(row_at(next_entries_[placement][position] = rows[layout_.steps[position]]));
    }
  }

  [[nodiscard]] DOLINE_INLINE const std::int16_t* row_at(std::uint32_t entry) const { return weights_ + (entry & ~1U); }

  [[nodiscard]] DOLINE_INLINE Shorts local_units(int placement, std::uint32_t entry, int first) const {
    return rectified(load_units(crossing_[2 * placement + static_cast<int>(entry & 1)] + first) +
                     load_units(row_at(entry) + first));
  }

  /// Takes a placement's old row out of the sums, and puts in the one that it has now.
  DOLINE_INLINE void replace(int placement, const std::int16_t* old_row, std::uint32_t was_reversed) {
    const std::int16_t* const row = row_at(entries_[placement]);
    if (placement >= layout_.local_placements) {
      for (int at = 0; at < layout_.width; at += part_units)
        store_units(sums_ + at, load_units(sums_ + at) - load_units(old_row + at) + load_units(row + at));
      return;
    }
    using Slot [[gnu::vector_size(8), gnu::may_alias]] = std::int16_t;
    const LocalPlacement& local = layout_.locals[placement];
    const int last = local.length - 1;
    const int others = layout_.crossing - 1;
    const int old_way = was_reversed != 0 ? -1 : 1;
    const int way = (entries_[placement] & 1) != 0 ? -1 : 1;
    const Slot* before = reinterpret_cast<const Slot*>(old_row) + (old_way < 0 ? last : 0);
    const Slot* now = reinterpret_cast<const Slot*>(row) + (way < 0 ? last : 0);
    Slot* const slots = reinterpret_cast<Slot*>(crossing_);
    for (int other = 0; other < others; ++other) {
      for (int i = 0; i <= last; ++i) {
        const Slot change = now[i * way] - before[i * old_way];
        slots[local.slots[i][2 * other]] += change;
        slots[local.slots[i][2 * other + 1]] += change;
      }
    }
  }

  /// Notes the cells' units as they are, and returns what they add to the value.
  DOLINE_INLINE int light_cells() {
    Pairs sum = splat_pairs(0);
    for (int placement = 0; placement < layout_.local_placements; ++placement) {
      for (int at = 0; at < row_units; at += part_units) {
        Shorts units = local_units(placement, at);
        store_units(lit_[placement] + at, units);
        sum = sum + worth(units);
      }
    }
    return layout_.crossing == 0 ? 0 : sum_of(sum) / layout_.crossing;
  }

  /// The value of the board's units after a move, and the change in that of the cells'.
  [[nodiscard]] DOLINE_INLINE int value_after(int cell, int width, int crossing) const {
    const Touch* const locals = layout_.touches + layout_.first_touches[cell];
    const Touches globals{locals + crossing, layout_.touches + layout_.first_touches[cell + 1]};
    const auto next_entry = [&](const Touch& touch) { return next_entries_[touch.placement][touch.position]; };
    Pairs value = splat_pairs(0);
    for (int row = 0; row < width; row += row_units) {
      Shorts units[row_parts];
      for (int i = 0; i < row_parts; ++i) units[i] = load_units(sums_ + row + i * part_units);
      for (const Touch& touch : globals) {
        const std::int16_t* before = weights_ + entries_[touch.placement] + row;
        const std::int16_t* after = weights_ + next_entry(touch) + row;
        for (int i = 0; i < row_parts; ++i)
          units[i] = units[i] - load_units(before + i * part_units) + load_units(after + i * part_units);
      }
      for (Shorts& part : units) part = rectified(part);
      for (int k = 0; k < crossing && row == 0; ++k) {
        const int placement = locals[k].placement;
        const std::uint32_t entry = next_entry(locals[k]);
        for (int i = 0; i < row_parts; ++i)
          units[i] =
              units[i] - load_units(lit_[placement] + i * part_units) + local_units(placement, entry, i * part_units);
      }
      if (crossing > 1 && row == 0) {
        // Each of those placements has taken away the units of the cell itself, which counted only once.
        const int placement = locals->placement;
        const int from_end = layout_.locals[placement].length - 1 - 2 * locals->position;
        const int position = locals->position + static_cast<int>(entries_[placement] & 1) * from_end;
        for (int i = 0; i < row_parts; ++i) {
          Shorts own = load_units(lit_[placement] + i * part_units) &
                       load_units(one_cell + row_units - cell_units * position + i * part_units);
          for (int k = 1; k < crossing; ++k) units[i] = units[i] + own;
        }
      }
      for (Shorts& part : units) value = value + worth(part);
    }
    return sum_of(value);
  }

  /// A row that begins some cells before the middle of this masks that cell.
  static constexpr std::int16_t one_cell[2 * row_units] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,  0,  0,  0,
                                                           0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1};

  LayoutCode layout_;
  const std::int16_t* weights_;
  alignas(64) std::int16_t sums_[max_net_width];
  alignas(64) std::int16_t crossing_[2 * max_local_placements][row_units];
  alignas(64) std::int16_t lit_[max_local_placements][row_units];
  std::int32_t patterns_[max_placements];
  std::uint16_t vacant_[max_placements + 96];  ///< A bit for each of a placement's empty cells.
  std::uint32_t next_entries_[max_placements][max_shape_cells];
  std::uint32_t entries_[max_placements + 16];  ///< `LayoutCode::rows` of those patterns.
};

}  // namespace doline::DOLINE_ISA
