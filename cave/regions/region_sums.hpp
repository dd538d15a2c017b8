// The sizes and the radii of gyration of a cave's regions.
#pragma once

#include <tuple>

#include "cave/measures.hpp"
#include "cave/regions/region.hpp"

namespace doline {

/// Where the centres of a grid's cells lie. On hexagons x counts half cells, and a row is the root of 3 of those high.
class RegionSpace {
 public:
  explicit RegionSpace(Extent size, bool hex = false) : size_(size), x_step_(hex ? 2 : 1), y_weight_(hex ? 3 : 1) {}

  /// From a cell to its image, that many times round the torus along each axis.
  [[nodiscard]] Point way_round(Point turns) const {
    return {turns.x * x_step_ * size_.width, turns.y * size_.height, turns.z * size_.depth};
  }

  /// Adds a run of cells, from that one to the right.
  void add_run(Region& region, Point first, std::int64_t length) const;

  void move(Region& region, Point way) const;

  /// The sum of the squared distances between all pairs of its cells: its squared size times its squared radius of
  /// gyration.
  [[nodiscard]] Uint128 spread_of(const Region& region) const;

  /// The squared distance between two cells that share a side.
  [[nodiscard]] double unit_square() const { return static_cast<double>(x_step_ * x_step_); }

 private:
  [[nodiscard]] Uint128 dot(Point a, Point b) const;

  Extent size_;
  std::int64_t x_step_;
  std::int64_t y_weight_;
};

/// Sums over whole regions, in any order.
class RegionSums {
 public:
  explicit RegionSums(RegionSpace space) : space_(space) {}

  void add(const Region& region);

  /// Takes back a region that is about to be added again as a part of a larger one.
  void take_back(const Region& region);

  RegionSums& operator+=(const RegionSums& other);

  [[nodiscard]] const Components& components() const { return components_; }

  /// All measures but the islands and the perimeter.
  [[nodiscard]] Measures measures() const;

 private:
  RegionSpace space_;
  Components components_;
  std::int64_t cells_ = 0;
  Uint128 squares_ = 0;  ///< Of the sizes.
  // These two are of the regions that do not wrap.
  Uint128 finite_squares_ = 0;
  Uint128 spread_ = 0;
  /// Its size, whether it wraps, and its spread. The last two break a tie, so that the order cannot matter.
  std::tuple<std::int64_t, bool, Uint128> largest_{};
};

}  // namespace doline
