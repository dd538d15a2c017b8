#include "cave/regions/regions.hpp"

#include <algorithm>
#include <bit>

#include "kernels/base/refuse.hpp"
#include "kernels/context.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

namespace {

/// Makes each node's parent its root, adds its size to the root's, and returns the roots.
std::vector<std::uint32_t> flatten(std::uint32_t* parents, std::int64_t* sizes, std::uint32_t nodes) {
  std::vector<std::uint32_t> roots(nodes + 8);
  std::size_t count = 0;
  // A few nodes are read before any of the stores that depend on them, which some CPUs make every later load wait for.
  const auto flatten_some = [&]<std::uint32_t some>(std::uint32_t first) {
    std::array<std::uint32_t, some> own_roots{};
    // Parents come before their children, so one pass finds every root.
    for (std::uint32_t i = 0; i < some; ++i) own_roots[i] = parents[first + i] = parents[parents[first + i]];
    for (std::uint32_t i = 0; i < some; ++i) {
      const bool is_root = own_roots[i] == first + i;
      sizes[own_roots[i]] += sizes[first + i] & (std::int64_t{is_root} - 1);
      roots[count] = first + i;
      count += is_root ? 1 : 0;
    }
  };
  std::uint32_t node = 0;
  for (; node + 8 <= nodes; node += 8) flatten_some.operator()<8>(node);
  for (; node < nodes; ++node) flatten_some.operator()<1>(node);
  roots.resize(count);
  return roots;
}

}  // namespace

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

void Strip::reserve(std::size_t more) {
  if (nodes_ + more <= parents_.size()) return;
  parents_.resize((nodes_ + more) * 3 / 2 + 256);
  sizes_.resize(parents_.size());
}

void Strip::add_row(const std::uint64_t* cells) {
  RowRuns& line = next_;
  finder_.read(cells, nodes_, line);
  reserve(line.runs);
  finder_.plant(last_, line, parents_.data());
  for (std::size_t i = 0; i < line.runs; ++i) sizes_[line.first + i] = line.edges[2 * i + 1] - line.edges[2 * i];
  nodes_ += line.runs;
  if (!finder_.wraps() && finder_.at_side(line, false)) at_sides_[0].push_back(line.first);
  if (!finder_.wraps() && finder_.at_side(line, true)) at_sides_[1].push_back(nodes_ - 1);
  if (top_.words.empty()) top_ = line;
  std::swap(last_, next_);
  // Often enough to stay in the cache, and seldom enough that the two kept rows are little of the work.
  if (nodes_ > 16'384 + 16 * std::size_t{top_.runs + last_.runs}) compact();
}

void Strip::compact() {
  const std::vector<std::uint32_t> roots = flatten(parents_.data(), sizes_.data(), nodes_);
  std::vector<std::uint8_t> sides(nodes_);
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::uint32_t node : at_sides_.at(side)) sides[parents_[node]] |= static_cast<std::uint8_t>(1 << side);
    at_sides_.at(side).clear();
  }

  // The kept rows' runs are numbered afresh. The first run of each component takes over its size and its sides.
  std::vector<std::uint32_t> parents;
  std::vector<std::int64_t> sizes;
  for (RowRuns* line : {&top_, &last_}) {
    const auto first = static_cast<std::uint32_t>(parents.size());
    for (std::uint32_t run = 0; run < line->runs; ++run) {
      const std::uint32_t root = parents_[line->first + run];
      const std::int64_t size = sizes_[root];  // Once taken over, the complement of the new root.
      sizes.push_back(std::max<std::int64_t>(size, 0));
      parents.push_back(size < 0 ? static_cast<std::uint32_t>(~size) : first + run);
      if (size < 0) continue;
      sizes_[root] = ~std::int64_t{first + run};
      for (std::size_t side = 0; side < 2; ++side) {
        if (((sides[root] >> side) & 1) != 0) at_sides_.at(side).push_back(first + run);
      }
    }
    line->first = first;
  }
  for (const std::uint32_t root : roots) {
    closed_.spans = closed_.spans || sides[root] == 3;
    if (sizes_[root] > 0) closed_.add(sizes_[root]);
    enclosed_ += sizes_[root] > 0 && sides[root] == 0 ? 1 : 0;
  }
  nodes_ = 0;
  reserve(parents.size());
  nodes_ = static_cast<std::uint32_t>(parents.size());
  std::ranges::copy(parents, parents_.begin());
  std::ranges::copy(sizes, sizes_.begin());
}

void Strip::append(Strip below) {
  if (top_.words.empty()) {
    *this = std::move(below);
    return;
  }
  reserve(below.nodes_);
  for (std::uint32_t node = 0; node < below.nodes_; ++node) {
    parents_[nodes_ + node] = nodes_ + below.parents_[node];
    sizes_[nodes_ + node] = below.sizes_[node];
  }
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::uint32_t node : below.at_sides_.at(side)) at_sides_.at(side).push_back(nodes_ + node);
  }
  below.top_.first += nodes_;
  below.last_.first += nodes_;
  nodes_ += below.nodes_;
  finder_.link(last_, below.top_, parents_.data());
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
  if (finder_.wraps()) finder_.link(last_, top_, parents_.data());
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
