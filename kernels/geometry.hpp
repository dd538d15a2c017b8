// Sizes, positions and edges of grids.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace doline {

/// No side of a grid is longer, and no grid has more cells.
inline constexpr std::int64_t max_side = std::int64_t{1} << 40;
inline constexpr std::int64_t max_cells = std::int64_t{1} << 62;

struct Extent {
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t depth = 0;  ///< The slices of a grid in three dimensions. It is 0 for a flat one.

  [[nodiscard]] constexpr bool is_3d() const { return depth > 0; }
  [[nodiscard]] constexpr std::int64_t slices() const { return is_3d() ? depth : 1; }

  /// Of all slices.
  [[nodiscard]] constexpr std::int64_t rows() const { return height * slices(); }
  [[nodiscard]] constexpr std::int64_t cells() const { return width * rows(); }

  /// With a margin on every side.
  [[nodiscard]] constexpr Extent grown(std::int64_t margin) const {
    return {width + 2 * margin, height + 2 * margin, is_3d() ? depth + 2 * margin : 0};
  }

  friend constexpr bool operator==(Extent, Extent) = default;
};

/// A column, a row and a slice, from 0 at the top left.
struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t z = 0;

  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr bool operator==(Point, Point) = default;
};

/// The same distance along each axis of such a grid.
[[nodiscard]] constexpr Point diagonal_in(Extent size, std::int64_t distance) {
  return {distance, distance, size.is_3d() ? distance : 0};
}

struct Area {
  Point corner;
  Extent size;
};

/// Whether all of the area lies in a grid of that size.
[[nodiscard]] constexpr bool lies_in(Extent size, Area area) {
  const auto within = [](std::int64_t start, std::int64_t length, std::int64_t side) {
    return start >= 0 && length >= 0 && length <= side - start;
  };
  return within(area.corner.x, area.size.width, size.width) && within(area.corner.y, area.size.height, size.height) &&
         within(area.corner.z, area.size.slices(), size.slices());
}

/// Cells outside a grid are wall for ever, or floor for ever, or the grid is a torus.
enum class Edge { wall, open, wrap };

/// Throws InputError unless all sides are at least 1 and within the limits above.
void check_extent(Extent size);

/// Reads "WxH", or "N" for a square; and with three `axes` also "WxHxD". Throws InputError.
[[nodiscard]] Extent parse_extent(std::string_view text, std::size_t axes = 2);

/// Throws InputError unless all coordinates are within ±`limit`.
void check_point(Point point, std::int64_t limit);

/// Reads "X,Y", and with three `axes` also "X,Y,Z", each within ±`limit`. Throws InputError.
[[nodiscard]] Point parse_point(std::string_view text, std::int64_t limit, std::size_t axes = 2);

[[nodiscard]] std::string to_string(Extent size);
[[nodiscard]] std::string to_string(Point point);
[[nodiscard]] std::string to_string(Edge edge);

/// For `a` of at least 0 and a positive `b`.
[[nodiscard]] constexpr std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }

/// The remainder in 0..b-1, also of a negative `a`.
[[nodiscard]] constexpr std::int64_t wrapped(std::int64_t a, std::int64_t b) {
  const std::int64_t remainder = a % b;
  return remainder < 0 ? remainder + b : remainder;
}

}  // namespace doline
