#include "cave/make/autotile.hpp"

#include <bit>

#include "kernels/base/refuse.hpp"

namespace doline {

Autotiles::Autotiles(int walls) {
  constexpr unsigned sides = 0x55;
  if (walls != 16 && walls != 47) refuse("an autotile set has 16 or 47 tiles, not {}", walls);
  for (unsigned all = 0; all < tiles_.size(); ++all) {
    const auto there = static_cast<std::uint8_t>(all);
    const unsigned corners = walls == 16 ? 0 : ~sides & std::rotl(there, 1) & std::rotr(there, 1);
    const unsigned mask = all & (sides | corners);
    if (mask == all) {
      tiles_[all] = static_cast<std::uint8_t>(masks_.size());
      masks_.push_back(there);
    }
    tiles_[all] = tiles_[mask];
  }
}

int Autotiles::tile_at(const BitGrid& grid, Point cell, Edge edge) const {
  constexpr std::array<Point, 8> around{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  if (!grid.wall(cell)) return floor_tile();
  std::size_t mask = 0;
  for (std::size_t i = 0; i < around.size(); ++i) {
    Point near = cell + around[i];
    if (edge == Edge::wrap) near = {wrapped(near.x, grid.width()), wrapped(near.y, grid.height())};
    if (lies_in(grid.size(), {near, {1, 1}}) ? grid.wall(near) : edge == Edge::wall) mask |= std::size_t{1} << i;
  }
  return tiles_[mask];
}

}  // namespace doline
