#include "kernels/grid/noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/exec/parallel.hpp"
#include "kernels/grid/grid_kernels.hpp"

namespace doline {
namespace {

void set_lane(NoiseJob& job, int lane, const Noise& noise, Point block) {
  const auto state = random_bits(noise.seed, Purpose::fill, {block.x, block.y, block.z});
  for (std::size_t i = 0; i < state.size(); ++i) job.state[i][lane] = state[i];
  job.threshold[lane] = least_floor(noise.fill);
}

}  // namespace

std::uint64_t least_floor(double fill) {
  return static_cast<std::uint64_t>(std::ceil(fill * 0x1p32));  // Both operations are exact.
}

void fill_area(BitGrid& grid, Area area, Point from, const Noise& noise, Isa isa) {
  const auto& kernels = kernels_for<GridKernels>(isa);
  constexpr std::int64_t span = std::int64_t{64} * lanes;
  std::array<std::uint64_t, span + 1> buffer;
  buffer.back() = 0;
  // In an area of one block's width, the lanes take blocks that lie one below another.
  while ((from.x & 63) + area.size.width <= 64 && (from.y & 63) + area.size.height > 192) {
    NoiseJob job{.state = {}, .threshold = {}, .first_row = 0, .rows = 64, .target = buffer.data(), .stride = lanes};
    for (int lane = 0; lane < lanes; ++lane) set_lane(job, lane, noise, {from.x >> 6, (from.y >> 6) + lane, from.z});
    kernels.fill_blocks(job);
    const std::int64_t rows = std::min(area.size.height, span - (from.y & 63));
    for (std::int64_t y = 0, at = from.y & 63; y < rows; ++y, ++at)
      copy_bits(buffer.data() + at % 64 * lanes + at / 64, from.x & 63, grid.row(area.corner.y + y), area.corner.x,
                area.size.width);
    area = {area.corner + Point{0, rows}, {area.size.width, area.size.height - rows}};
    from.y += rows;
  }
  for (std::int64_t y = 0, rows = 0; y < area.size.height; y += rows) {
    rows = std::min(area.size.height - y, 64 - ((from.y + y) & 63));
    for (std::int64_t x = 0, columns = 0; x < area.size.width; x += columns) {
      const Point cell = from + Point{x, y};
      const Point to = area.corner + Point{x, y};
      const std::int64_t skipped = cell.x & 63;
      columns = std::min(area.size.width - x, span - skipped);
      NoiseJob job{};
      for (int lane = 0; lane < divide_up(skipped + columns, 64); ++lane) {
        set_lane(job, lane, noise, {(cell.x >> 6) + lane, cell.y >> 6, from.z});
      }
      job.first_row = static_cast<int>(cell.y & 63);
      job.rows = static_cast<int>(rows);
      const bool in_place = columns == span && to.x % 64 == 0;
      job.target = in_place ? grid.row(to.y) + to.x / 64 : buffer.data();
      job.stride = in_place ? grid.stride() : lanes;
      kernels.fill_blocks(job);
      for (std::int64_t row = 0; row < rows && !in_place; ++row) {
        copy_bits(buffer.data() + row * lanes, skipped, grid.row(to.y + row), to.x, columns);
      }
    }
  }
}

void fill_side_by_side(std::span<const Noise> noises, Point block, std::int64_t rows, std::uint64_t* target, Isa isa) {
  NoiseJob job{
      .state = {}, .threshold = {}, .first_row = 0, .rows = static_cast<int>(rows), .target = target, .stride = lanes};
  for (int lane = 0; const Noise& noise : noises) set_lane(job, lane++, noise, block);
  kernels_for<GridKernels>(isa).fill_blocks(job);
}

void fill_in_parallel(BitGrid& grid, Area area, Point from, const Noise& noise, Isa isa) {
  constexpr std::int64_t rows = 256;
  const std::int64_t bands = divide_up(area.size.height, rows);
  parallel_each(bands * area.size.slices(), [&](std::int64_t i) {
    const Point part{0, i % bands * rows, i / bands};
    const Point corner{area.corner.x, grid.row_of(area.corner + part)};
    fill_area(grid, {corner, {area.size.width, std::min(rows, area.size.height - part.y)}}, from + part, noise, isa);
  });
}

BitGrid noise_grid(Extent size, Point from, const Noise& noise, Isa isa) {
  BitGrid grid(size);
  fill_in_parallel(grid, {{}, size}, from, noise, isa);
  return grid;
}

}  // namespace doline
