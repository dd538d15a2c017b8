// A net's units for one board, seen from one side and kept up to date move by move.
#pragma once

#include "evolve/net/units_kernel.hpp"
#include "evolve/table/cell_set.hpp"

namespace doline::DOLINE_ISA {

inline constexpr int my_state = 1;
inline constexpr int their_state = 2;

class NetSums {
 public:
  struct Touches {
    const Touch* first;
    const Touch* last;

    [[nodiscard]] DOLINE_INLINE const Touch* begin() const { return first; }
    [[nodiscard]] DOLINE_INLINE const Touch* end() const { return last; }
  };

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
    std::memset(crossing_, 0, 2 * row_units * sizeof(*crossing_) * static_cast<std::size_t>(layout_.local_placements));
    alignas(64) static constexpr std::int16_t nothing[max_net_width] = {};
    for (int placement = 0; placement < layout_.placements; ++placement) {
      entries_[placement] = layout_.rows[patterns_[placement]];
      if (placement < layout_.local_placements)
        replace_local(placement, nothing, 0);
      else
        replace_global(placement, nothing, layout_.width);
    }
  }

  /// Adds to a cell's state. A negative state takes a mark back.
  DOLINE_INLINE void mark(int cell, int state) {
    for (const Touch touch : local_touches(cell)) mark_local(touch, state);
    with_width([&](int width) __attribute__((always_inline)) {
      for (const Touch touch : global_touches(cell)) mark_global(touch, state, width);
    });
  }

  [[nodiscard]] DOLINE_INLINE Touches touches_of(int cell) const {
    return {layout_.touches + layout_.first_touches[cell], layout_.touches + layout_.first_touches[cell + 1]};
  }
  [[nodiscard]] DOLINE_INLINE Touches local_touches(int cell) const {
    return {touches_of(cell).first, touches_of(cell).first + layout_.crossing};
  }
  [[nodiscard]] DOLINE_INLINE Touches global_touches(int cell) const {
    return {local_touches(cell).last, touches_of(cell).last};
  }

  /// The first of the rows that a placement looks up.
  [[nodiscard]] DOLINE_INLINE std::uint32_t row_of(int placement) const { return entries_[placement] / row_units; }

  /// Some of the board's units, or of those of a local placement's cells in the order of its row.
  [[nodiscard]] DOLINE_INLINE Shorts global_units(int first) const { return rectified(load_units(sums_ + first)); }
  [[nodiscard]] DOLINE_INLINE Shorts local_units(int placement, int first) const {
    const std::uint32_t entry = entries_[placement];
    return rectified(load_units(crossing_ + crossing_at(placement, entry) + first) + load_units(row_at(entry) + first));
  }

  /// Calls `work(width)`, so that the usual width gives loops of a known length.
  template <class Work>
  DOLINE_INLINE void with_width(Work work) const {
    if (layout_.width == row_units) return work(row_units);
    work(layout_.width);
  }

 protected:
  [[nodiscard]] DOLINE_INLINE const std::int16_t* row_at(std::uint32_t entry) const { return weights_ + (entry & ~1U); }

  /// Where in `crossing_` the sums lie that go with a local placement's row.
  [[nodiscard]] DOLINE_INLINE static int crossing_at(int placement, std::uint32_t entry) {
    return (2 * placement + static_cast<int>(entry & 1)) * row_units;
  }

  DOLINE_INLINE void mark_local(Touch touch, int state) {
    const std::uint32_t before = look_up(touch, state);
    replace_local(touch.placement, row_at(before), before & 1);
  }

  DOLINE_INLINE void mark_global(Touch touch, int state, int width) {
    replace_global(touch.placement, weights_ + look_up(touch, state), width);
  }

  // NOLINTBEGIN(*-non-private-member-variables-in-classes): NetView reads them in its hot loops.
  LayoutCode layout_;
  const std::int16_t* weights_;
  alignas(64) std::int16_t sums_[max_net_width];
  alignas(64) std::int16_t crossing_[2 * max_local_placements * row_units];
  // The padding keeps these out of each other's sets in the cache.
  std::int32_t patterns_[max_placements + 64];
  std::uint16_t vacant_[max_placements + 96];   ///< A bit for each of a placement's empty cells.
  std::uint32_t entries_[max_placements + 64];  ///< `LayoutCode::rows` of those patterns.
                                                // NOLINTEND(*-non-private-member-variables-in-classes)

 private:
  DOLINE_INLINE void change_pattern(Touch touch, int state) {
    patterns_[touch.placement] += state * layout_.steps[touch.position];
    vacant_[touch.placement] ^= static_cast<std::uint16_t>(1U << touch.position);
  }

  /// Returns the entry that the placement had before.
  DOLINE_INLINE std::uint32_t look_up(Touch touch, int state) {
    const std::uint32_t before = entries_[touch.placement];
    change_pattern(touch, state);
    entries_[touch.placement] = layout_.rows[patterns_[touch.placement]];
    return before;
  }

  /// These take a placement's old row out of the sums, and put in the one that it has now.
  DOLINE_INLINE void replace_global(int placement, const std::int16_t* old_row, int width) {
    const std::int16_t* const row = weights_ + entries_[placement];
    for (int at = 0; at < width; at += part_units)
      store_units(sums_ + at, load_units(sums_ + at) - load_units(old_row + at) + load_units(row + at));
  }

  DOLINE_INLINE void replace_local(int placement, const std::int16_t* old_row, std::uint32_t was_reversed) {
    using Slot [[gnu::vector_size(8), gnu::may_alias]] = std::int16_t;
    const LocalPlacement& local = layout_.locals[placement];
    const int last = local.length - 1;
    const int reversed = static_cast<int>(entries_[placement] & 1);
    const int way = 1 - 2 * reversed;
    const Slot* now = reinterpret_cast<const Slot*>(row_at(entries_[placement])) + reversed * last;
    Slot* const slots = reinterpret_cast<Slot*>(crossing_);
    const int others = layout_.crossing - 1;
    if (others == 1) {  // Then nothing else is in those sums.
      for (int i = 0; i <= last; ++i, now += way) slots[local.slots[i][0]] = slots[local.slots[i][1]] = *now;
      return;
    }
    const int old_way = was_reversed != 0 ? -1 : 1;
    const Slot* before = reinterpret_cast<const Slot*>(old_row) + (old_way < 0 ? last : 0);
    for (int i = 0; i <= last; ++i) {
      const Slot change = now[i * way] - before[i * old_way];
      for (int slot = 0; slot < 2 * others; ++slot) slots[local.slots[i][slot]] += change;
    }
  }
};

}  // namespace doline::DOLINE_ISA
