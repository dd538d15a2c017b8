#include "cave/step/noise_levels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "kernels/base/refuse.hpp"
#include "kernels/random/mix.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

/// Larger caves have so many cells in a bucket that they take the noise whole.
constexpr std::int64_t most_narrow_cells = 1 << 22;

/// A window is chosen to hold at most about this many cells. Chance would have to add half again to exceed the ranks.
constexpr std::int64_t usual_most_ranks = 40'000;

const FillScale& noise_scale_for(Extent size) {
  static const FillScale narrow = FillScale::of_top_bits();
  static const FillScale whole;
  return size.cells() <= most_narrow_cells ? narrow : whole;
}

}  // namespace

void sort_by_upper_half(std::vector<std::uint64_t>& entries, std::uint32_t least, std::vector<std::uint64_t>& scratch) {
  constexpr int most_digit_bits = 10;
  const auto key_of = [least](std::uint64_t entry) { return (entry >> 32) - least; };
  std::uint64_t used = 0;
  for (const std::uint64_t entry : entries) used |= key_of(entry);
  if (used == 0) return;
  const auto key_bits = static_cast<std::int64_t>(std::bit_width(used));
  const std::int64_t digit_bits = divide_up(key_bits, divide_up(key_bits, most_digit_bits));
  const std::uint64_t mask = (std::uint64_t{1} << digit_bits) - 1;
  scratch.resize(entries.size());
  for (std::int64_t shift = 0; shift < key_bits; shift += digit_bits) {
    std::array<std::uint32_t, 1 << most_digit_bits> places{};
    for (const std::uint64_t entry : entries) ++places[key_of(entry) >> shift & mask];
    std::exclusive_scan(places.data(), places.data() + mask + 1, places.data(), 0U);
    for (const std::uint64_t entry : entries) scratch[places[key_of(entry) >> shift & mask]++] = entry;
    entries.swap(scratch);
  }
}

NoiseLevels::NoiseLevels(Extent size, Isa isa)
    : size_(size),
      field_(size, Edge::wrap, size.rows(), noise_scale_for(size), isa),
      from_first_(is_narrow() ? BitGrid(size) : BitGrid()),
      from_end_(from_first_) {}

void NoiseLevels::list_window(Seed seed) {
  field_.mark_from(first_bucket_, from_first_);
  field_.mark_from(end_bucket_, from_end_);
  window_.clear();
  std::vector<std::uint64_t> keys(static_cast<std::size_t>(from_first_.row_words()));
  for (std::int64_t row = 0; row < size_.rows(); ++row) {
    const std::int64_t y = row % size_.height;
    for (std::int64_t word = 0; std::uint64_t & key : keys) {
      if (y % 64 == 0) key = random_bits(seed, Purpose::fill, {word, y / 64, row / size_.height})[0];
      for (std::uint64_t bits = from_first_.row(row)[word] & ~from_end_.row(row)[word]; bits != 0; bits &= bits - 1) {
        const int column = std::countr_zero(bits);
        const std::int64_t x = 64 * word + column;
        const std::uint64_t noise = whole_noise(field_.at({x, row}), key, static_cast<int>(y % 64), column);
        window_.push_back(noise << 32 | static_cast<std::uint64_t>(row * size_.width + x));
      }
      ++word;
    }
  }
  sort_by_upper_half(window_, first_bucket_ << tail_bits, scratch_);
}

void NoiseLevels::make(Seed seed, std::span<const Stage> stages, std::int64_t middle, std::int64_t reach) {
  field_.draw(seed, 0, size_.rows());
  if (is_narrow()) {
    const std::int64_t centre = middle >> tail_bits;
    const std::int64_t spread = std::min(reach >> tail_bits, usual_most_ranks * buckets / size_.cells() / 2);
    first_bucket_ = static_cast<std::uint32_t>(std::max<std::int64_t>(centre - spread, 0));
    end_bucket_ = static_cast<std::uint32_t>(std::min<std::int64_t>(centre + spread + 1, buckets));
    list_window(seed);
    if (window_.size() > most_ranks) fail("the noise of seed {} is too uneven to rank", seed);
    field_.change_noise([&](auto row_at) {
      const auto end = static_cast<std::uint16_t>(end_bucket_);
      for (std::int64_t y = 0; y < size_.rows(); ++y) {
        for (std::uint16_t& level : std::span(row_at(y), static_cast<std::size_t>(size_.width)))
          level = static_cast<std::uint16_t>(level + (level >= end ? most_ranks : 0));
      }
      const auto width = static_cast<std::uint32_t>(size_.width);
      for (std::uint32_t level = first_bucket_; const std::uint64_t entry : window_) {
        const auto place = static_cast<std::uint32_t>(entry);
        row_at(place / width)[place % width] = static_cast<std::uint16_t>(level++);
      }
    });
  }
  for (const Stage& stage : stages) field_.step(stage);
}

bool NoiseLevels::is_exact(std::uint32_t level) const {
  return !is_narrow() || (level >= first_bucket_ && level - first_bucket_ < window_.size());
}

std::uint32_t NoiseLevels::noise_of(std::uint32_t level) const {
  if (!is_narrow()) return level;
  if (is_exact(level)) return static_cast<std::uint32_t>(window_[level - first_bucket_] >> 32);
  return (level < first_bucket_ ? level : level - most_ranks) << tail_bits;
}

std::uint64_t NoiseLevels::level_of(std::uint64_t noise) const {
  if (!is_narrow()) return noise;
  const std::uint64_t bucket = noise >> tail_bits;
  if (bucket < first_bucket_) return bucket;
  if (bucket >= end_bucket_) return bucket + most_ranks;
  return first_bucket_ + static_cast<std::uint64_t>(std::ranges::lower_bound(window_, noise << 32) - window_.begin());
}

}  // namespace doline
