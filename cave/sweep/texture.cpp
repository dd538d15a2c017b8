#include "cave/sweep/texture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "cave/sweep/texture_kernels.hpp"

namespace doline {
namespace {

constexpr std::size_t neighbour_classes = 18;
constexpr std::size_t all_patterns = 512;
constexpr std::size_t distinct_patterns = 102;

/// The least number among a pattern's turned and mirrored images.
std::size_t least_image(std::size_t pattern) {
  std::size_t least = pattern;
  for (int i = 0; i < 8; ++i) {
    // Mirroring and transposing in turn go through all eight.
    std::size_t image = 0;
    for (std::size_t x = 0; x < 3; ++x) {
      for (std::size_t y = 0; y < 3; ++y)
        image |= (pattern >> (3 * x + y) & 1) << (i % 2 == 0 ? 3 * x + 2 - y : 3 * y + x);
    }
    least = std::min(least, pattern = image);
  }
  return least;
}

std::vector<std::int64_t> joined_by_symmetry(const std::vector<std::int64_t>& counts) {
  static const std::array numbers = [] {
    std::array<std::size_t, all_patterns> table{};
    for (std::size_t pattern = 0, next = 0; pattern < all_patterns; ++pattern)
      table[pattern] = least_image(pattern) == pattern ? next++ : table[least_image(pattern)];
    return table;
  }();
  std::vector<std::int64_t> joined(distinct_patterns);
  for (std::size_t pattern = 0; pattern < all_patterns; ++pattern) joined[numbers[pattern]] += counts[pattern];
  return joined;
}

double root_of_share(std::int64_t part, std::int64_t whole) {
  return std::sqrt(static_cast<double>(part) / static_cast<double>(whole));
}

}  // namespace

TextureCounter::TextureCounter(TextureDetail detail, std::int64_t least_side, Isa isa)
    : detail_(detail), isa_(isa), counts_(detail == TextureDetail::classes ? neighbour_classes : all_patterns) {
  for (int distance = 1; distance <= std::min<std::int64_t>(16, least_side / 2); distance *= 2)
    pairs_.push_back({distance});
}

void TextureCounter::add(const BitGrid& cave) {
  const TextureKernels& kernels = kernels_for<TextureKernels>(isa_);
  const auto [width, height, depth] = cave.size();
  for (std::int64_t top = 0; top < cave.height(); top += height) {
    const TextureJob job{cave.row(top), cave.stride(), width, height};
    (detail_ == TextureDetail::classes ? kernels.count_classes : kernels.count_patterns)(job, counts_.data());
    for (Pairs& pairs : pairs_) {
      pairs.all += (width - pairs.distance) * height + width * (height - pairs.distance);
      pairs.unlike += kernels.count_unlike_pairs(job, pairs.distance);
    }
  }
}

Texture TextureCounter::texture() const {
  const std::int64_t cells = std::reduce(counts_.begin(), counts_.end());
  Texture roots;
  roots.reserve(distinct_patterns + pairs_.size());
  for (const std::int64_t count : detail_ == TextureDetail::classes ? counts_ : joined_by_symmetry(counts_))
    roots.push_back(root_of_share(count, cells));
  for (const Pairs& pairs : pairs_) roots.push_back(root_of_share(pairs.unlike, pairs.all));
  return roots;
}

double distance_between(const Texture& a, const Texture& b) { return nearest_between(a, a, b).distance; }

NearestPoint nearest_between(const Texture& start, const Texture& end, const Texture& texture) {
  double line_squared = 0;
  double way_squared = 0;
  double product = 0;
  for (std::size_t i = 0; i < texture.size(); ++i) {
    const double line = end[i] - start[i];
    const double way = texture[i] - start[i];
    line_squared += line * line;
    way_squared += way * way;
    product += line * way;
  }
  const double along = line_squared > 0 ? std::clamp(product / line_squared, 0.0, 1.0) : 0;
  return {along, std::sqrt(std::max(way_squared - along * (2 * product - along * line_squared), 0.0))};
}

}  // namespace doline
