#include "cave/regions/lattice_measures.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "cave/regions/labels.hpp"
#include "cave/regions/region_forest.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/lattice.hpp"

namespace doline {
namespace {

/// Joins the pieces that touch across the edges of a torus. Each such pair has a cell on a far face.
void join_across_edges(const BitGrid& grid, const Labels& pieces, int connectivity, RegionForest& forest) {
  const Extent size = grid.size();
  const Lattice lattice = size.is_3d()
                              ? Lattice(connectivity >= 8 ? Neighborhood::moore : Neighborhood::von_neumann, 1, 3)
                              : Lattice(Neighborhood::hex);
  const std::array offsets{lattice.offsets(false), lattice.offsets(true)};
  const auto turn = [](std::int64_t at, std::int64_t side) { return at < 0 ? -1 : at >= side ? 1 : 0; };
  for (std::int64_t row = 0; row < grid.height(); ++row) {
    if (row % 1024 == 0) stop_if_interrupted();
    Point cell{0, row % size.height, row / size.height};
    const bool on_far_face = cell.y == size.height - 1 || cell.z == size.depth - 1;
    for (cell.x = on_far_face ? 0 : size.width - 1; cell.x < size.width; ++cell.x) {
      if (grid.wall(cell)) continue;
      for (const Point offset : offsets[static_cast<std::size_t>(cell.y % 2)]) {
        const Point image = cell + offset;
        if (image.x < size.width && image.y < size.height && image.z < size.slices()) continue;
        const Turns away{turn(image.x, size.width), turn(image.y, size.height), turn(image.z, size.slices())};
        const Point other = image - Point{away.x * size.width, away.y * size.height, away.z * size.depth};
        if (!grid.wall(other))
          forest.join({pieces.component_of(cell)}, PieceLink{pieces.component_of(other)}.of_image(away));
      }
    }
  }
}

Measures measure_floor(const BitGrid& grid, bool wrap, int connectivity, Isa isa) {
  const Extent size = grid.size();
  const Labels pieces = label(grid, false, {false, connectivity, {}, isa});
  RegionForest forest(RegionSpace(size, !size.is_3d()), std::vector<Region>(pieces.sizes().size()));
  for (std::int64_t row = 0; row < grid.height(); ++row) {
    const Point start{0, row % size.height, row / size.height};
    pieces.for_each_run(row, [&](Area run, std::uint32_t piece) {
      forest.space().add_run(forest.pieces()[piece], start + Point{run.corner.x}, run.size.width);
    });
  }
  if (wrap) join_across_edges(grid, pieces, connectivity, forest);

  RegionSums sums(forest.space());
  for (const Region& region : forest.pieces()) {
    if (region.size > 0) sums.add(region);
  }
  Measures found = sums.measures();
  found.regions.spans = std::ranges::count(pieces.sides(), 3) > 0;
  return found;
}

/// The columns in which `left` differs from `right` one column on, or with no `shift` in the same column.
std::int64_t differences(const std::uint64_t* left, const std::uint64_t* right, std::int64_t width, bool shift,
                         bool wrap) {
  const std::int64_t pairs = shift ? width - 1 : width;
  std::int64_t count = 0;
  for (std::int64_t word = 0; 64 * word < pairs; ++word) {
    const std::uint64_t other = shift ? right[word] >> 1 | right[word + 1] << 63 : right[word];
    count += std::popcount((left[word] ^ other) << std::max<std::int64_t>(64 * (word + 1) - pairs, 0));
  }
  if (shift && wrap) count += static_cast<std::int64_t>(((left[pairs / 64] >> (pairs % 64)) ^ right[0]) & 1);
  return count;
}

/// The sides or faces between a wall and a floor. Each is counted from the earlier of its two cells.
std::int64_t perimeter_of(const BitGrid& grid, bool wrap) {
  const Extent size = grid.size();
  const Lattice lattice = size.is_3d() ? Lattice(Neighborhood::von_neumann, 1, 3) : Lattice(Neighborhood::hex);
  const std::array offsets{lattice.offsets(false), lattice.offsets(true)};
  std::int64_t count = 0;
  for (std::int64_t row = 0; row < grid.height(); ++row) {
    if (row % 1024 == 0) stop_if_interrupted();
    const Point start{0, row % size.height, row / size.height};
    for (const Point offset : std::span(offsets[static_cast<std::size_t>(start.y % 2)]).last(3)) {
      const Point near = start + offset;
      if (!wrap && (near.y == size.height || near.z == size.slices())) continue;
      const std::uint64_t* own = grid.row(row);
      const std::uint64_t* other = grid.row(grid.row_of({0, near.y % size.height, near.z % size.slices()}));
      if (offset.x < 0) std::swap(own, other);
      count += differences(own, other, size.width, offset.x != 0, wrap);
    }
  }
  return count;
}

}  // namespace

Measures measure_whole(const BitGrid& grid, bool wrap, int connectivity, Isa isa) {
  Measures found;
  std::int64_t islands = 0;
  std::int64_t perimeter = 0;
  side_by_side([&] { found = measure_floor(grid, wrap, connectivity, isa); },
               [&] {
                 islands = std::ssize(label(grid, true, {wrap, connectivity, {}, isa}).sizes());
                 perimeter = perimeter_of(grid, wrap);
               });
  found.islands = islands;
  found.perimeter = perimeter;
  return found;
}

}  // namespace doline
