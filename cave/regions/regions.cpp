#include "cave/regions/regions.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

#include "kernels/base/refuse.hpp"
#include "kernels/context.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

void Components::add(std::int64_t size) {
  const auto cells = static_cast<std::uint64_t>(size);
  ++count;
  largest = std::max(largest, size);
  squares += cells * cells;
  ++histogram[static_cast<std::size_t>(63 - std::countl_zero(cells))];
}

Components& Components::operator+=(const Components& other) {
  count += other.count;
  largest = std::max(largest, other.largest);
  squares += other.squares;
  std::ranges::transform(histogram, other.histogram, histogram.begin(), std::plus());
  spans = spans || other.spans;
  return *this;
}

Strip::Strip(std::int64_t width, Labelling labelling, Isa isa) : width_(width), labelling_(labelling), isa_(isa) {
  require_labelled_width(width);
}

Strip Strip::block(const BitGrid& grid, std::int64_t first_row, std::int64_t rows, SegmentLabels& labels) const {
  labels.label(grid, first_row, rows);
  const auto rim_at = [&](std::int64_t y) {
    return Rim{grid.cropped({{0, first_row + y}, {width_, 1}}), labels.in_row(y)};
  };
  Strip strip(width_, labelling_, isa_);
  strip.top_ = rim_at(0);
  strip.last_ = rim_at(rows - 1);
  const std::vector<std::int64_t> sizes = labels.sizes();
  const std::vector<std::uint8_t> sides = labelling_.wrap ? std::vector<std::uint8_t>(sizes.size()) : labels.sides();
  for (std::size_t part = 0; part < sides.size(); ++part) strip.open_.push_back({sizes[part], sides[part]});
  strip.close_inner_parts();
  return strip;
}

/// The others are numbered afresh. A part without cells has been joined to another.
void Strip::close_inner_parts() {
  std::vector<std::uint32_t> numbers(open_.size(), UINT32_MAX);
  std::vector<Part> kept;
  for (Rim* rim : {&top_, &last_}) {
    for (std::uint32_t& part : rim->parts) {
      if (numbers[part] == UINT32_MAX) {
        numbers[part] = static_cast<std::uint32_t>(kept.size());
        kept.push_back(std::exchange(open_[part], {}));
      }
      part = numbers[part];
    }
  }
  for (const auto& [size, sides] : std::exchange(open_, std::move(kept))) {
    if (size == 0) continue;
    closed_.add(size);
    closed_.spans = closed_.spans || sides == 3;
    enclosed_ += sides == 0 ? 1 : 0;
  }
}

/// Joins the open parts that touch where one row lies on the other.
void Strip::join(const Rim& upper, const Rim& lower) {
  BitGrid rows({width_, 2});
  rows.paste(upper.cells, {{}, {width_, 1}}, {0, 0});
  rows.paste(lower.cells, {{}, {width_, 1}}, {0, 1});
  SegmentLabels seam(labelling_, isa_);
  seam.label(rows, 0, 2);
  std::vector<std::uint32_t> parents(open_.size());
  std::iota(parents.begin(), parents.end(), 0U);
  std::vector<std::uint32_t> met(seam.count(), UINT32_MAX);
  for (const int y : {0, 1}) {
    for (auto part = (y == 0 ? upper : lower).parts.begin(); const std::uint32_t component : seam.in_row(y)) {
      if (met[component] == UINT32_MAX) met[component] = *part;
      unite(parents.data(), met[component], *part++);
    }
  }
  for (std::size_t part = 0; part < open_.size(); ++part) {
    const std::uint32_t root = parents[part] = parents[parents[part]];
    const Part own = std::exchange(open_[part], {});
    open_[root].size += own.size;
    open_[root].sides |= own.sides;
  }
  for (Rim* rim : {&top_, &last_}) {
    for (std::uint32_t& part : rim->parts) part = parents[part];
  }
}

void Strip::append(Strip below) {
  if (top_.cells.empty()) {
    *this = std::move(below);
    return;
  }
  for (Rim* rim : {&below.top_, &below.last_}) {
    for (std::uint32_t& part : rim->parts) part += static_cast<std::uint32_t>(open_.size());
  }
  open_.insert(open_.end(), below.open_.begin(), below.open_.end());
  closed_ += below.closed_;
  enclosed_ += below.enclosed_;
  join(std::exchange(last_, std::move(below.last_)), below.top_);
  close_inner_parts();
}

void Strip::add_band(const Band& band) {
  // A block fits the L2 cache, unless so few rows would be mostly seam.
  const std::int64_t block_rows =
      std::max((1 << 20) / (width_ + 64), std::clamp<std::int64_t>((1 << 24) / width_, 1, 256));
  const std::int64_t shares = std::clamp<std::int64_t>(band.rows / block_rows, 1, thread_count());
  std::vector<Strip> strips(static_cast<std::size_t>(shares), Strip(width_, labelling_, isa_));
  parallel_each(shares, [&](std::int64_t share) {
    const std::int64_t end = band.rows * (share + 1) / shares;
    SegmentLabels labels(labelling_, isa_);
    for (std::int64_t y = band.rows * share / shares; y < end; y += block_rows)
      strips[static_cast<std::size_t>(share)].append(block(band.grid, y, std::min(block_rows, end - y), labels));
  });
  for (Strip& strip : strips) append(std::move(strip));
}

Components Strip::finish() {
  if (labelling_.wrap) join(last_, top_);
  // What is left touches the first row or the last.
  const std::int64_t inner = enclosed_;
  top_ = last_ = {};
  close_inner_parts();
  enclosed_ = inner;
  return closed_;
}

void require_labelled_width(std::int64_t width) {
  if (width > max_labelled_width) refuse("a cave wider than 2^28 cells cannot be measured");
}

}  // namespace doline
