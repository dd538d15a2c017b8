#include "cave/regions/region_sums.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace doline {
namespace {

/// Modulo 2^128.
Uint128 wide_product(std::int64_t a, std::int64_t b) { return static_cast<Uint128>(a) * static_cast<Uint128>(b); }

Point sums_of(const Region& region) {
  return {static_cast<std::int64_t>(region.sum_x), static_cast<std::int64_t>(region.sum_y),
          static_cast<std::int64_t>(region.sum_z)};
}

void add_to_sums(Region& region, Point point, std::int64_t times) {
  region.sum_x += static_cast<std::uint64_t>(wide_product(point.x, times));
  region.sum_y += static_cast<std::uint64_t>(wide_product(point.y, times));
  region.sum_z += static_cast<std::uint64_t>(wide_product(point.z, times));
}

std::size_t size_class(std::int64_t size) {
  return static_cast<std::size_t>(63 - std::countl_zero(static_cast<std::uint64_t>(size)));
}

double ratio_or_zero(Uint128 above, Uint128 below) {
  return below == 0 ? 0 : static_cast<double>(above) / static_cast<double>(below);
}

}  // namespace

void Components::add(std::int64_t size) {
  ++count;
  largest = std::max(largest, size);
  squares += static_cast<std::uint64_t>(wide_product(size, size));
  ++histogram[size_class(size)];
}

Components& Components::operator+=(const Components& other) {
  count += other.count;
  largest = std::max(largest, other.largest);
  squares += other.squares;
  std::ranges::transform(histogram, other.histogram, histogram.begin(), std::plus());
  spans = spans || other.spans;
  return *this;
}

Uint128 RegionSpace::dot(Point a, Point b) const {
  return wide_product(a.x, b.x) + wide_product(a.y, b.y) * static_cast<Uint128>(y_weight_) + wide_product(a.z, b.z);
}

void RegionSpace::add_run(Region& region, Point first, std::int64_t length) const {
  const Point start{x_step_ * first.x + (first.y & (x_step_ - 1)), first.y, first.z};
  // The sums of the cells' distances from the first, and of their squares.
  const std::int64_t along = x_step_ * length * (length - 1) / 2;
  const Uint128 along_squared = wide_product(x_step_ * along, 2 * length - 1) / 3;
  region.size += length;
  add_to_sums(region, start, length);
  region.sum_x += static_cast<std::uint64_t>(along);
  region.sum_of_squares +=
      dot(start, start) * static_cast<Uint128>(length) + wide_product(2 * start.x, along) + along_squared;
}

void RegionSpace::move(Region& region, Point way) const {
  region.sum_of_squares += 2 * dot(way, sums_of(region)) + dot(way, way) * static_cast<Uint128>(region.size);
  add_to_sums(region, way, region.size);
}

Uint128 RegionSpace::spread_of(const Region& region) const {
  return region.sum_of_squares * static_cast<Uint128>(region.size) - dot(sums_of(region), sums_of(region));
}

void RegionSums::add(const Region& region) {
  const Uint128 spread = region.wraps ? 0 : space_.spread_of(region);
  if (region.size >= components_.largest) largest_ = std::max(largest_, {region.size, region.wraps, spread});
  components_.add(region.size);
  components_.spans = components_.spans || region.sides == 3;
  cells_ += region.size;
  squares_ += wide_product(region.size, region.size);
  if (!region.wraps) finite_squares_ += wide_product(region.size, region.size);
  spread_ += spread;
}

void RegionSums::take_back(const Region& region) {
  const Uint128 square = wide_product(region.size, region.size);
  --components_.count;
  components_.squares -= static_cast<std::uint64_t>(square);
  --components_.histogram[size_class(region.size)];
  cells_ -= region.size;
  squares_ -= square;
  if (region.wraps) return;
  finite_squares_ -= square;
  spread_ -= space_.spread_of(region);
}

RegionSums& RegionSums::operator+=(const RegionSums& other) {
  components_ += other.components_;
  cells_ += other.cells_;
  squares_ += other.squares_;
  finite_squares_ += other.finite_squares_;
  spread_ += other.spread_;
  largest_ = std::max(largest_, other.largest_);
  return *this;
}

Measures RegionSums::measures() const {
  const auto [size, wraps, spread] = largest_;
  const Uint128 square = wide_product(size, size);
  const double mean_squared_radius =
      ratio_or_zero(spread_ - spread, finite_squares_ - (wraps ? 0 : square)) / space_.unit_square();
  return {.regions = components_,
          .mean_region = ratio_or_zero(squares_ - square, static_cast<Uint128>(cells_ - size)),
          .correlation_length = std::sqrt(2 * mean_squared_radius)};
}

}  // namespace doline
