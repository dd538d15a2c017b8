// Caves a cell at a time, straight from their definitions.
#pragma once

#include <array>
#include <bit>
#include <string>
#include <vector>

#include <algorithm>
#include "cave/recipe.hpp"
#include "kernels/bit_grid.hpp"
#include "tests/support/testing.hpp"

namespace doline::naive {

inline Point wrapped_into(Extent size, Point cell) {
  if (std::min({cell.x, cell.y, cell.z}) >= 0 && cell.x < size.width && cell.y < size.height && cell.z < size.slices())
    return cell;
  return {wrapped(cell.x, size.width), wrapped(cell.y, size.height), wrapped(cell.z, size.slices())};
}

inline bool wall_at(const BitGrid& grid, Point cell, Edge edge) {
  const Point inside = wrapped_into(grid.size(), cell);
  return inside == cell || edge == Edge::wrap ? grid.wall(inside) : edge == Edge::wall;
}

template <class Visit>
void for_each_cell(Extent size, Visit visit) {
  for (std::int64_t z = 0; z < size.slices(); ++z) {
    for (std::int64_t y = 0; y < size.height; ++y) {
      for (std::int64_t x = 0; x < size.width; ++x) visit(Point{x, y, z});
    }
  }
}

/// From a cell in row y to each of its neighbours.
inline std::vector<Point> neighbours(Lattice lattice, std::int64_t y) {
  const std::int64_t shift = y & 1;
  if (lattice.is_hex()) return {{-1, 0}, {1, 0}, {shift - 1, -1}, {shift, -1}, {shift - 1, 1}, {shift, 1}};
  const Extent box = Extent{1, 1, lattice.is_3d() ? 1 : 0}.grown(lattice.radius());
  std::vector<Point> all;
  for_each_cell(box, [&](Point place) {
    const Point step = place - diagonal_in(box, lattice.radius());
    const bool in_diamond = std::abs(step.x) + std::abs(step.y) + std::abs(step.z) <= lattice.radius();
    if (step != Point() && (in_diamond || lattice.neighborhood() == Neighborhood::moore)) all.push_back(step);
  });
  return all;
}

inline BitGrid step_once(const BitGrid& grid, const Stage& stage, Edge edge) {
  const std::array steps{neighbours(stage.rule.lattice, 0), neighbours(stage.rule.lattice, 1)};
  BitGrid next(grid.size());
  for_each_cell(grid.size(), [&](Point cell) {
    int walls = 0;
    for (const Point offset : steps[static_cast<std::size_t>(cell.y % 2)])
      walls += wall_at(grid, cell + offset, edge) ? 1 : 0;
    int wide = 0;
    for_each_cell({stage.sparse < 0 ? 0 : 5, 5}, [&](Point at) {
      wide += (at.x % 4 != 0 || at.y % 4 != 0) && wall_at(grid, cell + at - Point{2, 2}, edge) ? 1 : 0;
    });
    next.set(cell, wide <= stage.sparse || stage.rule.next(grid.wall(cell), walls));
  });
  return next;
}

inline BitGrid step(BitGrid grid, const std::vector<Stage>& stages, Edge edge) {
  for (const Stage& stage : stages) {
    for (std::int64_t i = 0; i < stage.steps; ++i) grid = step_once(grid, stage, edge);
  }
  return grid;
}

/// The number u of kernels/grid/noise.hpp.
inline std::uint32_t uniform(Seed seed, Point cell) {
  auto s = random_bits(seed, Purpose::fill, {cell.x >> 6, cell.y >> 6, cell.z});
  const std::int64_t x = cell.x & 63;
  const std::int64_t y = cell.y & 63;
  std::uint64_t u = draw(s[0], static_cast<std::uint64_t>(64 * y + x)) >> 44;
  for (std::int64_t i = 0; i < 12 * (y + 1); ++i) {
    const std::uint64_t output = std::rotl(s[0] + s[3], 23) + s[0];
    if (i >= 12 * y) u |= ((output >> x) & 1) << (20 + i % 12);
    const std::uint64_t t = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= t;
    s[3] = std::rotl(s[3], 45);
  }
  return static_cast<std::uint32_t>(u);
}

inline BitGrid grid_of(const std::vector<std::string>& rows) {
  BitGrid grid({std::ssize(rows[0]), std::ssize(rows)});
  for_each_cell(grid.size(), [&](Point cell) {
    grid.set(cell, rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] == '#');
  });
  return grid;
}

inline BitGrid random_grid(Extent size, Dice& dice, int percent = 45) {
  BitGrid grid(size);
  for_each_cell(size, [&](Point cell) { grid.set(cell, dice.between(0, 99) < percent); });
  return grid;
}

/// Each circuit comes up often.
inline Rule random_rule(Dice& dice) {
  const auto counts = [&] { return static_cast<std::uint16_t>(dice.between(0, 511)); };
  const auto limit = [&] { return static_cast<int>(dice.between(0, 8)); };
  return dice.pick({life, threshold_rule(3, 4), threshold_rule(2, 4), threshold_rule(3, 6), threshold_rule(5, 6),
                    threshold_rule(4, 4), threshold_rule(limit(), limit()), Rule{counts(), counts()},
                    Rule{counts(), counts()}});
}

inline Edge random_edge(Dice& dice) { return dice.pick({Edge::wall, Edge::open, Edge::wrap}); }

/// One side lies near the border of a word, a vector or a tile; the other is short, to keep the reference quick.
inline Extent awkward_size(Dice& dice) {
  const std::int64_t near =
      std::max<std::int64_t>(1, dice.pick({1, 8, 64, 128, 256, 480, 496, 512, 960, 992}) + dice.between(-2, 2));
  const std::int64_t other = dice.pick({std::int64_t{1}, dice.between(2, 9), dice.between(10, 40)});
  return dice.between(0, 1) == 0 ? Extent{near, other} : Extent{other, near};
}

}  // namespace doline::naive
