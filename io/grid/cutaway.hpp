// A shaded picture of a cave in three dimensions: a block with its near corner cut away, in whose faces the caverns
// open.
#pragma once

#include "io/grid/grid_file.hpp"

namespace doline {

/// In pixels. It is about 900 wide at a scale of 1, whatever the cave's size.
[[nodiscard]] Extent cutaway_size(Extent cave, int scale);

/// Writes a PNG, and closes the file.
void write_cutaway(OutputFile& file, const GridHeader& header, const BitGrid& cave);

}  // namespace doline
