#include "cave/regions/segments.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace doline {
namespace {

/// It never shrinks, so that no entry is cleared twice.
template <class Item>
Item* with_room_for(std::vector<Item>& items, std::int64_t count) {
  if (std::ssize(items) < count) items.resize(static_cast<std::size_t>(count));
  return items.data();
}

}  // namespace

void SegmentLabels::copy_rows(const BitGrid& grid, std::int64_t first_row) {
  const std::int64_t stride = size_.width / 64 + 1;
  const std::int64_t words = stride * divide_up(size_.height, 2);
  std::uint64_t* const upper = with_room_for(words_, 3 * words + 2) + 1;
  std::uint64_t* const lower = upper + words + 1;
  upper[-1] = lower[-1] = 0;
  table_ = {upper, lower, lower + words, with_room_for(before_, words), words, stride, labelling_.diagonal};
  for (std::int64_t y = 0; y < size_.height; ++y)
    copy_labelled_row(grid, first_row + y, labelling_.wall, (y % 2 == 0 ? upper : lower) + y / 2 * stride);
  if (size_.height % 2 != 0) std::fill_n(lower + words - stride, stride, 0);
}

void SegmentLabels::label(const BitGrid& grid, std::int64_t first_row, std::int64_t rows) {
  stop_if_interrupted();
  size_ = {grid.width(), rows};
  copy_rows(grid, first_row);
  const SegmentKernels& kernels = kernels_for<SegmentKernels>(isa_);
  const std::uint32_t segments = kernels.find_segments(table_);
  std::uint32_t* const parents = with_room_for(parents_, std::int64_t{segments} + 1) + 1;
  std::iota(parents, parents + segments, 0U);
  kernels.join_segments(table_, parents);
  count_ = kernels_for<RegionKernels>(isa_).number_components(parents, segments);
}

std::uint32_t SegmentLabels::segment_of(Point cell) const {
  const std::int64_t word = cell.y / 2 * table_.stride + cell.x / 64;
  return table_.before[word] + static_cast<std::uint32_t>(std::popcount(table_.starts[word] << (63 - cell.x % 64))) - 1;
}

void SegmentLabels::for_each_contact_around(const std::function<void(std::uint32_t, std::uint32_t)>& visit) const {
  if (!labelling_.wrap) return;
  const std::int64_t reach = labelling_.diagonal ? 1 : 0;
  for (Point last{size_.width - 1, 0}; last.y < size_.height; ++last.y) {
    if (!is_set(last)) continue;
    const std::int64_t end = std::min(last.y + reach + 1, size_.height);
    for (Point first{0, std::max<std::int64_t>(last.y - reach, 0)}; first.y < end; ++first.y) {
      if (is_set(first)) visit(component_of(last), component_of(first));
    }
  }
}

std::vector<Region> SegmentLabels::regions(bool summed) const {
  std::vector<Region> all(count_, {.size = summed ? 0 : 1});
  if (summed) kernels_for<SegmentKernels>(isa_).sum_regions(table_, parents_.data() + 1, all.data(), count_);
  for (std::int64_t y = 0; y < size_.height && !labelling_.wrap; ++y) {
    if (is_set({0, y})) all[component_of({0, y})].sides |= 1;
    if (is_set({size_.width - 1, y})) all[component_of({size_.width - 1, y})].sides |= 2;
  }
  return all;
}

std::vector<std::uint32_t> SegmentLabels::in_row(std::int64_t y) const {
  std::vector<std::uint32_t> components;
  const std::uint64_t* const cells = row(y);
  for (std::int64_t word = 0; word < table_.stride; ++word) {
    for (std::uint64_t runs = cells[word] & ~(cells[word] << 1 | cells[word - 1] >> 63); runs != 0; runs &= runs - 1)
      components.push_back(component_of({64 * word + std::countr_zero(runs), y}));
  }
  return components;
}

}  // namespace doline
