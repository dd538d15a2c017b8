// What the kernels for three dimensions and for wide neighbourhoods take: plain data only.
#pragma once

#include <cstdint>

#include "kernels/exec/dispatch.hpp"
#include "kernels/geometry.hpp"

namespace doline {

/// A rule as comparisons of a count that includes the cell itself. The next cell is `start`, flipped once for each
/// limit that the count reaches. Each entry has the bit for floor as its bit 0, and that for wall as its bit 1.
struct RuleLimits {
  static constexpr int most_limits = 26;
  static constexpr int most_digits = 11;

  int digits;  ///< Of the count: 3, 5, 7, 9 or 11.
  int count;
  std::uint8_t start;
  /// The digits of 2^digits less the limit. The count reaches the limit if adding them overflows.
  std::uint8_t addends[most_limits][most_digits];
  /// Added with them. Where two limits differ by 1 this is all that differs, which is cheaper than any digit.
  std::uint8_t carries[most_limits];
};

/// One step of a box of a grid in three dimensions.
struct VolumeJob {
  static constexpr std::int64_t most_words = 32;
  static constexpr std::int64_t most_rows = 64;

  const std::uint64_t* source;
  std::uint64_t* target;
  std::int64_t stride;
  Extent size;
  bool wraps;
  const std::uint64_t* outside;  ///< A row of what lies beyond the edge, with a word to spare at each end.
  Area box;                      ///< Its columns count words.
  bool faces_only;
  const RuleLimits* rule;
};

/// One step of a tile under a wide neighbourhood. The source has a word of halo at each side, `radius` rows of it above
/// and below, and above those 2 `radius` + 1 rows of zeros.
struct WideJob {
  const std::uint64_t* source;  ///< The tile's own first word.
  std::int64_t source_stride;
  std::uint64_t* target;
  std::int64_t target_stride;
  std::int64_t words;
  std::int64_t rows;
  int radius;
  bool diamond;
  const RuleLimits* rule;
};

struct LatticeKernels {
  Isa isa;
  void (*step_volume)(const VolumeJob& job);
  void (*step_wide)(const WideJob& job);
};

}  // namespace doline
