// The shortest ways through wall that join the regions of a grid.
#pragma once

#include <functional>
#include <optional>

#include "cave/regions/labels.hpp"

namespace doline {

/// Calls `visit` for each cell of each way, the floor at its ends included. No way crosses the wall of `closed`, which
/// is empty or of that size. Joins all that it can, and returns a cell that is cut off from the first region, if any
/// is.
std::optional<Point> find_shortest_ways(Extent size, int connectivity, const Labels& regions, const BitGrid& closed,
                                        const std::function<void(Point)>& visit, const Context& context);

}  // namespace doline
