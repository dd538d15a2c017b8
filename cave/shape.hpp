// Making a cave fit for a game. Each step changes a grid that is held whole, and they may be used in any order.
// They throw InputError for a grid of over 2^31 cells, or a terrain that does not fit the grid.
#pragma once

#include <optional>

#include "cave/pins.hpp"
#include "kernels/context.hpp"

namespace doline {

/// What the steps share.
struct Terrain {
  bool wrap = false;
  int connectivity = 4;  ///< Of floor, as for `measure`. It is 6 for hexagons.
  Pins pins{};
  Isa isa = best_isa();

  /// Throws InputError unless the connectivity and the pins suit a grid of that size.
  void require_fit(Extent size) const;
};

/// Makes the outer cells wall, and pins them. Throws InputError if any is pinned as floor.
void add_border(BitGrid& grid, std::int64_t thickness, Terrain& terrain);

// A region or an island that holds a pinned cell is spared.
void fill_small_regions(BitGrid& grid, std::int64_t least, const Terrain& terrain);
void remove_small_islands(BitGrid& grid, std::int64_t least, const Terrain& terrain);

/// Returns the number of regions that are left.
std::int64_t keep_largest_region(BitGrid& grid, const Terrain& terrain);

/// Digs short passages until the floor is one region, even without crossing an edge, or there is none. If it digs at
/// all, a square of `passage_width` can then travel every passage, and reach every place at which it fits. The
/// outermost wall is cut only if that needs it, and a passage is narrower only where pinned wall leaves no other way.
/// Throws InputError, with the grid part dug, if pinned wall seals a region off; and for a width above 1 on
/// hexagons or in three dimensions.
void connect_regions(BitGrid& grid, int passage_width, const Terrain& terrain, const Context& context = {});

/// Digs as little as it can until a square of that side can travel between all places at which it fits, without
/// crossing an edge. If it fits nowhere but there is floor, it gets one place. Returns whether it dug. Throws
/// InputError, with the grid part dug, if pinned wall is in the way; and on hexagons or in three dimensions.
bool widen_for_body(BitGrid& grid, int side, const Terrain& terrain);

/// A cell for each place of such a square's top left corner, which is floor if it fits there.
[[nodiscard]] BitGrid places_for_body(const BitGrid& grid, int side);

struct Spawn {
  Point start;
  Point exit;
  std::int64_t distance = 0;  ///< Moves on the shortest way.
};

/// Two cells of the largest region: no cell is further from the start than the exit, on a way that crosses no edge.
/// Nothing if there is no floor.
[[nodiscard]] std::optional<Spawn> find_spawn(const BitGrid& grid, const Terrain& terrain, const Context& context = {});

struct Shaping {
  std::int64_t border = 0;
  std::int64_t min_region = 0;
  std::int64_t min_island = 0;
  bool keep_largest = false;
  bool connect = false;
  int passage_width = 1;
  int clearance = 0;  ///< The side of a body that must be able to travel. For 1 that is `connect`.

  friend bool operator==(const Shaping&, const Shaping&) = default;
};

/// All that is asked for, in an order in which no step undoes another's promise.
void shape(BitGrid& grid, const Shaping& shaping, Terrain terrain, const Context& context = {});

}  // namespace doline
