// Cells that stay as they are, whatever the rule or the shaping would make of them.
#pragma once

#include "kernels/bit_grid.hpp"

namespace doline {

/// Each grid is empty, or has the cave's size and a 1 for each such cell. Whatever takes pins throws InputError
/// for any other size.
struct Pins {
  BitGrid wall{};
  BitGrid floor{};

  [[nodiscard]] bool empty() const { return wall.empty() && floor.empty(); }
  void require_size(Extent size) const;
  void apply(BitGrid& grid) const;

  /// Pins an area. Throws InputError if any of it lies outside the cave, or is pinned the other way.
  void add(Extent size, Area area, bool as_wall);
};

}  // namespace doline
