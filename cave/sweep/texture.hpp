// What a cave looks like from near by, as a point in a space where similar caves lie close together.
#pragma once

#include <vector>

#include "kernels/bit_grid.hpp"
#include "kernels/isa.hpp"

namespace doline {

/// The square roots of some shares. Chance then moves a rare share about as much as a common one.
using Texture = std::vector<double>;

/// Both kinds end with the shares of the pairs of cells that differ, at distances of 1, 2, 4, 8 and 16.
enum class TextureDetail {
  classes,   ///< The shares of wall and of floor with each number of wall neighbours: 18 in all. They are quick to
             ///< count.
  patterns,  ///< The shares of the 102 patterns of 3x3 cells that differ when turned and mirrored.
};

/// The mean texture of some caves. Every lattice is taken for squares, slice by slice.
class TextureCounter {
 public:
  /// It leaves out the distances that would not fit twice into `least_side`.
  TextureCounter(TextureDetail detail, std::int64_t least_side, Isa isa);

  void add(const BitGrid& cave);
  [[nodiscard]] Texture texture() const;

 private:
  struct Pairs {
    int distance;
    std::int64_t all = 0;
    std::int64_t unlike = 0;
  };

  TextureDetail detail_;
  Isa isa_;
  std::vector<std::int64_t> counts_;
  std::vector<Pairs> pairs_;
};

/// Euclid's. For the classes or patterns alone it is the Hellinger distance times the root of 2.
[[nodiscard]] double distance_between(const Texture& a, const Texture& b);

/// The point of the line from `start` to `end` that is nearest to a texture.
struct NearestPoint {
  double along = 0;  ///< From 0 at the start to 1 at the end.
  double distance = 0;
};

[[nodiscard]] NearestPoint nearest_between(const Texture& start, const Texture& end, const Texture& texture);

}  // namespace doline
