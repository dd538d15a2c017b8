#include "kernels/grid/digest.hpp"

#include <fmt/format.h>

#include <mutex>

#include "kernels/exec/parallel.hpp"
#include "kernels/grid/grid_kernels.hpp"

namespace doline {

std::string Digest::text() const { return fmt::format("{:016x}", state_); }

Tally tally(const Band& band, Area area, Isa isa) {
  const auto& kernels = kernels_for<GridKernels>(isa);
  const std::int64_t first = area.corner.x / 64;
  const std::int64_t words = divide_up(area.size.width, 64);
  Tally sum;
  for (std::int64_t y = area.corner.y; y < area.corner.y + area.size.height; ++y) {
    const std::uint64_t* row = band.grid.row(y) + first;
    sum.walls += kernels.count_bits(row, words);
    sum.hash += kernels.hash_words(row, words, draw(0, static_cast<std::uint64_t>(band.top + y)), first);
  }
  return sum;
}

Tally tally(const BitGrid& grid, Isa isa) { return tally(Band{grid, 0, grid.height()}, isa); }

Tally tally(const Band& band, Isa isa) {
  const BitGrid& grid = band.grid;
  Tally sum;
  std::mutex mutex;
  parallel_spans(band.rows, divide_up(1 << 15, grid.row_words()), [&](std::int64_t first, std::int64_t end) {
    const Tally part = tally(band, {{0, first}, {grid.width(), end - first}}, isa);
    const std::scoped_lock lock(mutex);
    sum += part;
  });
  return sum;
}

std::string grid_digest(Extent size, const Tally& tally) {
  Digest digest = Digest().add(size.width).add(size.height);
  if (size.is_3d()) digest.add(size.depth);
  return digest.add(tally.hash).text();
}

}  // namespace doline
