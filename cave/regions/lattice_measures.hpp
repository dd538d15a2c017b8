// The measures of a cave on hexagons or in three dimensions, which is held whole for them.
#pragma once

#include "cave/measures.hpp"

namespace doline {

/// Whether a cave of that size and connectivity is such a one.
[[nodiscard]] inline bool is_measured_whole(Extent size, int connectivity) { return size.is_3d() || connectivity == 6; }

[[nodiscard]] Measures measure_whole(const BitGrid& grid, bool wrap, int connectivity, Isa isa);

}  // namespace doline
