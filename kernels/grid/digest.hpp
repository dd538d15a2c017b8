// Digests tell whether two results are the same. They guard against accidents, not forgery.
#pragma once

#include <cstdint>
#include <string>

#include "kernels/bit_grid.hpp"
#include "kernels/isa.hpp"
#include "kernels/random/mix.hpp"

namespace doline {

/// A digest of numbers in order.
class Digest {
 public:
  template <class Integer>
  Digest& add(Integer number) {
    state_ = draw(state_ ^ static_cast<std::uint64_t>(number), 0);
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return state_; }

  /// 16 hexadecimal digits.
  [[nodiscard]] std::string text() const;

 private:
  std::uint64_t state_ = 0;
};

/// Sums over the words of a grid. Parts add up in any order.
struct Tally {
  std::int64_t walls = 0;
  std::uint64_t hash = 0;  ///< Of `draw(word ^ draw(0, y), x / 64)`, wrapping.

  Tally& operator+=(const Tally& other) {
    walls += other.walls;
    hash += other.hash;
    return *this;
  }
  friend bool operator==(const Tally&, const Tally&) = default;
};

/// Tallies an area of a band, given in the band's own rows. Its left side must lie at a multiple of 64, and its right
/// side too, unless that is the grid's.
[[nodiscard]] Tally tally(const Band& band, Area area, Isa isa);

/// These two tally a whole band or grid, in parallel.
[[nodiscard]] Tally tally(const Band& band, Isa isa);
[[nodiscard]] Tally tally(const BitGrid& grid, Isa isa);

[[nodiscard]] std::string grid_digest(Extent size, const Tally& tally);

}  // namespace doline
