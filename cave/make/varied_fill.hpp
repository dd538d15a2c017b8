// Fills that vary over a cave. Each cell keeps its own random number, so windows still join without a seam.
#pragma once

#include <string>
#include <vector>

#include "cave/step/cave_state.hpp"

namespace doline {

struct FillAtDepth {
  std::int64_t row = 0;  ///< Of the endless world.
  double fill = 0;
};

/// Reads "0:0.3,400:0.5", whose rows must rise. Throws InputError.
[[nodiscard]] std::vector<FillAtDepth> parse_fill_by_depth(std::string_view text);
[[nodiscard]] std::string to_string(const std::vector<FillAtDepth>& points);

/// A flat grid of fills, row by row.
struct FillMap {
  Extent size{};
  std::vector<double> fills{};
};

/// Black, which is 0, is all wall.
[[nodiscard]] constexpr double fill_of_grey(std::uint8_t grey) { return (255 - grey) / 255.0; }

// These two give the recipe's noise, at step 0.

/// The fill is linear between the points, and constant beyond the first and the last.
[[nodiscard]] CaveState start_by_depth(const Recipe& recipe, const std::vector<FillAtDepth>& points);

/// The map is stretched over the cave, and a cell has the fill of the pixel under its centre.
[[nodiscard]] CaveState start_by_map(const Recipe& recipe, const FillMap& map);

}  // namespace doline
