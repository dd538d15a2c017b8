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

Strip::Strip(std::int64_t width, Labelling labelling, Isa isa) : finder_(width, labelling, isa) {
  require_labelled_width(width);
}

void Strip::add_row(const std::uint64_t* cells) {
  RowRuns& line = next_;
  finder_.plant(cells, last_, line, forest_);
  if (!finder_.wraps() && finder_.at_side(line, false)) at_sides_[0].push_back(line.labels[0]);
  if (!finder_.wraps() && finder_.at_side(line, true)) at_sides_[1].push_back(line.labels[line.runs - 1]);
  if (top_.words.empty()) top_ = line;
  std::swap(last_, next_);
  // Often enough to stay in the cache, and seldom enough that the two kept rows are little of the work.
  const std::size_t held = forest_.nodes + at_sides_[0].size() + at_sides_[1].size();
  if (held > 4096 + 4 * std::size_t{top_.runs + last_.runs}) compact();
}

void Strip::compact() {
  forest_.flatten();
  auto& [nodes, parents, sizes] = forest_;
  std::vector<std::uint8_t> sides(nodes);
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::uint32_t node : at_sides_.at(side)) sides[parents[node]] |= static_cast<std::uint8_t>(1 << side);
    at_sides_.at(side).clear();
  }

  // The components of the kept rows are numbered afresh. An old root's size becomes the complement of its new number.
  std::vector<std::int64_t> kept;
  for (RowRuns* line : {&top_, &last_}) {
    for (std::uint32_t& label : std::span(line->labels).first(line->runs)) {
      const std::uint32_t root = parents[label];
      const bool is_new = sizes[root] > 0;
      if (is_new) kept.push_back(std::exchange(sizes[root], ~std::ssize(kept)));
      label = static_cast<std::uint32_t>(~sizes[root]);
      for (std::size_t side = 0; is_new && side < 2; ++side) {
        if (((sides[root] >> side) & 1) != 0) at_sides_.at(side).push_back(label);
      }
    }
  }
  for (std::uint32_t root = 0; root < nodes; ++root) {
    if (parents[root] != root) continue;
    closed_.spans = closed_.spans || sides[root] == 3;
    if (sizes[root] > 0) closed_.add(sizes[root]);
    enclosed_ += sizes[root] > 0 && sides[root] == 0 ? 1 : 0;
  }
  nodes = static_cast<std::uint32_t>(kept.size());
  std::iota(parents.begin(), parents.begin() + nodes, 0);
  std::ranges::copy(kept, sizes.begin());
}

void Strip::append(Strip below) {
  if (top_.words.empty()) {
    *this = std::move(below);
    return;
  }
  const std::uint32_t first = forest_.nodes;
  forest_.make_room(below.forest_.nodes);
  for (std::uint32_t node = 0; node < below.forest_.nodes; ++node, ++forest_.nodes) {
    forest_.parents[forest_.nodes] = first + below.forest_.parents[node];
    forest_.sizes[forest_.nodes] = below.forest_.sizes[node];
  }
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::uint32_t node : below.at_sides_.at(side)) at_sides_.at(side).push_back(first + node);
  }
  for (RowRuns* line : {&below.top_, &below.last_}) {
    for (std::uint32_t& label : line->labels) label += first;
  }
  finder_.link(last_, below.top_, forest_.parents.data());
  last_ = std::move(below.last_);
  closed_ += below.closed_;
  enclosed_ += below.enclosed_;
  compact();
}

void Strip::add_band(const Band& band) {
  const std::int64_t parts =
      std::min({std::int64_t{thread_count()}, band.rows / 32, band.rows * finder_.width() >> 19});
  if (parts < 2) {
    for (std::int64_t y = 0; y < band.rows; ++y) add_row(band.grid.row(y));
    return;
  }
  std::vector<Strip> strips(static_cast<std::size_t>(parts), Strip(finder_));
  parallel_each(parts, [&](std::int64_t part) {
    Strip& strip = strips[static_cast<std::size_t>(part)];
    for (std::int64_t y = band.rows * part / parts; y < band.rows * (part + 1) / parts; ++y)
      strip.add_row(band.grid.row(y));
    strip.compact();
  });
  for (Strip& strip : strips) append(std::move(strip));
}

Components Strip::finish() {
  if (finder_.wraps()) finder_.link(last_, top_, forest_.parents.data());
  compact();
  // What is left touches the first row or the last.
  const std::int64_t inner = enclosed_;
  top_.runs = last_.runs = 0;
  compact();
  enclosed_ = inner;
  return closed_;
}

void require_labelled_width(std::int64_t width) {
  if (width > max_labelled_width) refuse("a cave wider than 2^28 cells cannot be measured");
}

}  // namespace doline
