// A cave's measures by flood fills, straight from their definitions.
#pragma once

#include <cmath>
#include <optional>
#include <tuple>

#include "cave/measures.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline::naive {

struct Flood {
  std::vector<Point> cells;  ///< Unwrapped.
  bool wraps = false;
};

/// The components of the walls or the floor, through the lattice's neighbours.
inline std::vector<Flood> floods(const BitGrid& grid, bool wall, Lattice lattice, bool wrap) {
  const std::array steps{neighbours(lattice, 0), neighbours(lattice, 1)};
  std::vector<std::optional<Point>> reached_as(static_cast<std::size_t>(grid.size().cells()));
  std::vector<Flood> all;
  for_each_cell(grid.size(), [&](Point start) {
    Flood flood;
    const auto visit = [&](Point cell) {
      const Point inside = wrapped_into(grid.size(), cell);
      if ((inside != cell && !wrap) || grid.wall(inside) != wall) return;
      std::optional<Point>& place = reached_as[static_cast<std::size_t>(grid.row_of(inside) * grid.width() + inside.x)];
      if (!place) flood.cells.push_back(place.emplace(cell));
      flood.wraps = flood.wraps || *place != cell;
    };
    visit(start);
    for (std::size_t next = 0; next < flood.cells.size();) {
      const Point cell = flood.cells[next++];
      for (const Point step : steps[static_cast<std::size_t>(cell.y & 1)]) visit(cell + step);
    }
    if (!flood.cells.empty()) all.push_back(flood);
  });
  return all;
}

inline double squared_radius_of_gyration(const Flood& flood, bool hex) {
  const auto count = static_cast<double>(flood.cells.size());
  double squares = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto place = [&](Point cell) {
      const auto [x, y, z] =
          std::array{static_cast<double>(cell.x), static_cast<double>(cell.y), static_cast<double>(cell.z)};
      return (hex ? std::array{x + 0.5 * static_cast<double>(cell.y & 1), y * std::sqrt(0.75), z}
                  : std::array{x, y, z})[axis];
    };
    double centre = 0;
    for (const Point cell : flood.cells) centre += place(cell) / count;
    for (const Point cell : flood.cells) squares += (place(cell) - centre) * (place(cell) - centre);
  }
  return squares / count;
}

inline void add_radii(Measures& measures, const std::vector<Flood>& regions, bool hex) {
  std::vector<std::tuple<double, bool, double>> all;
  all.reserve(regions.size());
  for (const Flood& flood : regions)
    all.emplace_back(flood.cells.size(), flood.wraps, flood.wraps ? 0 : squared_radius_of_gyration(flood, hex));
  if (!all.empty()) all.erase(std::ranges::max_element(all));
  double cells = 0;
  double squares = 0;
  double finite_squares = 0;
  double weighted_radii = 0;
  for (const auto& [size, wraps, squared_radius] : all) {
    cells += size;
    squares += size * size;
    finite_squares += wraps ? 0 : size * size;
    weighted_radii += size * size * squared_radius;
  }
  measures.mean_region = cells == 0 ? 0 : squares / cells;
  measures.correlation_length = finite_squares == 0 ? 0 : std::sqrt(2 * weighted_radii / finite_squares);
}

inline Measures measure(const BitGrid& grid, bool wrap, int connectivity) {
  const int dimensions = grid.size().is_3d() ? 3 : 2;
  const bool hex = connectivity == 6 && dimensions == 2;
  const auto lattice_of = [&](bool diagonal) {
    return Lattice(hex ? Neighborhood::hex : diagonal ? Neighborhood::moore : Neighborhood::von_neumann, 1, dimensions);
  };
  Measures result{.islands = std::ssize(floods(grid, true, lattice_of(connectivity < 8), wrap))};
  const std::vector<Flood> regions = floods(grid, false, lattice_of(connectivity >= 8), wrap);
  for (const Flood& region : regions) result.regions.add(std::ssize(region.cells));
  add_radii(result, regions, hex);
  for (const auto& [cells, wraps] : floods(grid, false, lattice_of(connectivity >= 8), false)) {
    if (std::ranges::count(cells, 0, &Point::x) > 0 && std::ranges::count(cells, grid.width() - 1, &Point::x) > 0)
      result.regions.spans = true;
  }
  const std::array sides{neighbours(lattice_of(false), 0), neighbours(lattice_of(false), 1)};
  for_each_cell(grid.size(), [&](Point cell) {
    for (const Point step : sides[static_cast<std::size_t>(cell.y % 2)])
      result.perimeter += grid.wall(cell) && !wall_at(grid, cell + step, wrap ? Edge::wrap : Edge::wall) ? 1 : 0;
  });
  return result;
}

/// All but the rounding of the reference's correlation length must agree.
inline bool agree(Measures found, const Measures& reference) {
  if (std::abs(found.correlation_length - reference.correlation_length) < 1e-9)
    found.correlation_length = reference.correlation_length;
  return found == reference;
}

}  // namespace doline::naive
