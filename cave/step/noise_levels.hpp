// A cave on a torus at every fill, exactly within a window of fills and coarsely outside it.
//
// A monotone rule only compares levels, so any numbers in the noise's order will do. Levels of 16 bits step twice as
// fast as the noise's 32, and most cells need only its top 12 bits, their bucket:
//
//      below the window     the bucket
//      within it            the window's first bucket, plus the cell's rank among the window's cells
//      above it             the bucket plus `most_ranks`
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cave/step/levels.hpp"

namespace doline {

/// Sorts by the bits from 32 up, which are from `least` on, and keeps the order of ties.
void sort_by_upper_half(std::vector<std::uint64_t>& entries, std::uint32_t least, std::vector<std::uint64_t>& scratch);

class NoiseLevels {
 public:
  NoiseLevels(Extent size, Isa isa);

  /// Makes a seed's cave. It is exact for the noise `middle`, and as far as it can within `reach` of that.
  void make(Seed seed, std::span<const Stage> stages, std::int64_t middle, std::int64_t reach);

  [[nodiscard]] const LevelField& field() const { return field_; }

  /// The noise that a level stands for. Unless that `is_exact`, its lower bits are missing.
  [[nodiscard]] std::uint32_t noise_of(std::uint32_t level) const;
  [[nodiscard]] bool is_exact(std::uint32_t level) const;

  /// The level of about that noise. It never falls as the noise rises.
  [[nodiscard]] std::uint64_t level_of(std::uint64_t noise) const;

 private:
  static constexpr std::uint32_t buckets = 1 << noise_planes;
  static constexpr std::uint32_t most_ranks = (1 << 16) - buckets;

  [[nodiscard]] bool is_narrow() const { return field_.scale().bytes() == 2; }
  void list_window(Seed seed);

  Extent size_;
  LevelField field_;
  std::uint32_t first_bucket_ = 0;
  std::uint32_t end_bucket_ = 0;
  BitGrid from_first_;
  BitGrid from_end_;
  std::vector<std::uint64_t> window_;  ///< Each cell's noise above its place, in rising order.
  std::vector<std::uint64_t> scratch_;
};

}  // namespace doline
