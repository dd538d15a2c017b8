#include "cave/regions/lattice_measures.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "cave/regions/labels.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/lattice.hpp"

namespace doline {
namespace {

bool joins_left_and_right(const Labels& regions) { return std::ranges::count(regions.sides(), 3) > 0; }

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
  const auto measure_floor = [&] {
    const Labels regions = label(grid, false, {wrap, connectivity, {}, isa});
    for (const std::int64_t size : regions.sizes()) found.regions.add(size);
    found.regions.spans =
        wrap ? joins_left_and_right(label(grid, false, {false, connectivity, {}, isa})) : joins_left_and_right(regions);
    found.perimeter = perimeter_of(grid, wrap);
  };
  side_by_side(measure_floor, [&] {
    found.islands = std::ssize(label(grid, true, {wrap, connectivity, {}, isa}).sizes());
  });
  return found;
}

}  // namespace doline
