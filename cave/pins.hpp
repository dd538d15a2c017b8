// Cells that stay as they are, whatever the rule or the shaping would make of them.
#pragma once

#include "cave/stepper.hpp"

namespace doline {

/// Each grid is empty, or has the cave's size and a 1 for each such cell.
struct Pins {
  BitGrid wall{};
  BitGrid floor{};

  [[nodiscard]] bool empty() const { return wall.empty() && floor.empty(); }
  void apply(BitGrid& grid) const;

  /// Pins an area. Throws InputError if any of it is pinned the other way.
  void add(Extent size, Area area, bool as_wall);
};

/// Runs the state to its end a step at a time, which is some times slower than `Stepper`. The pins hold from the start
/// and after each step. `watch`, if given, then sees the cave.
void step_pinned(CaveState& state, const Pins& pins, const std::function<void(const BitGrid&)>& watch,
                 const Context& context);

}  // namespace doline
