// A cave that is held whole while it is stepped.
#pragma once

#include <cstdint>
#include <optional>

#include "cave/recipe.hpp"
#include "cave/step/endless.hpp"

namespace doline {

/// A cave part of the way through its recipe. A checkpoint is this value.
struct CaveState {
  Recipe recipe;
  /// For a window, the grid has an equal margin all round, as wide as the remaining steps reach or wider.
  BitGrid grid;
  std::int64_t step = 0;
  int period = 0;  ///< The length of its cycle, once a recipe that settles has done so.
  /// Of a pattern on an endless floor. The recipe's size is then always the grid's, and its edge is open.
  std::optional<Endless> endless{};

  [[nodiscard]] std::int64_t margin() const { return (grid.width() - recipe.size.width) / 2; }

  /// Where the grid's top left lies in the seed's endless noise.
  [[nodiscard]] Point corner() const { return recipe.window.value_or(Point()) - diagonal_in(recipe.size, margin()); }

  /// Moves an endless pattern to a grid of that area. On hexagons that may gain a row, so that its first is an even
  /// one.
  void reframe(Area area);

  /// Drops as much of a window's margin as the remaining steps do not need, or fits an endless pattern's grid to its
  /// walls and its box.
  void trim();

  /// What lies around the grid, which for a window includes its margin.
  [[nodiscard]] Edge edge() const { return recipe.window ? Edge::open : recipe.edge; }

  [[nodiscard]] bool finished() const { return period != 0 || step >= recipe.total_steps(); }
};

/// Whether the recipe settles, and may do so in a cycle of over two steps. No threshold rule can (Goles and Olivos,
/// 1980).
[[nodiscard]] bool may_have_long_cycle(const Recipe& recipe);

/// Throws InputError unless there is memory to step this recipe's grid, of which `held` copies exist already.
void require_room_to_step(const Recipe& recipe, int held = 0);

/// The recipe's size, with the margin that a window still needs at that step.
[[nodiscard]] Extent held_size(const Recipe& recipe, std::int64_t step);

/// The part of the seed's endless noise that is held at step 0.
[[nodiscard]] Area starting_area(const Recipe& recipe);

}  // namespace doline
