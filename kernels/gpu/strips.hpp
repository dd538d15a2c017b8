// How strips.cl cuts up a grid, and its program for a rule.
#pragma once

#include "kernels/geometry.hpp"
#include "kernels/gpu/programs.hpp"
#include "kernels/rule.hpp"

namespace doline {

struct Strips {
  static constexpr int most_steps = 8;
  static constexpr std::int64_t width = 128;
  static constexpr std::int64_t kept_width = width - 2 * most_steps;

  /// For a device that so many items fill.
  Strips(Extent size, int steps, std::int64_t busy_items);

  /// Of the cells that a pass computes, the share that it keeps.
  [[nodiscard]] double kept_share(Extent size, int steps) const;

  std::int64_t columns;
  std::int64_t rows;  ///< Of each strip.
  std::int64_t bands;
  /// The columns and bands after the first whose halo lies in the grid.
  std::int64_t inner_columns;
  std::int64_t inner_bands;
};

/// For passes of that many steps under the rule's own circuit.
[[nodiscard]] DeviceProgram strip_program(Rule rule, int steps);

}  // namespace doline
