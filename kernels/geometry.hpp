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

  [[nodiscard]] constexpr std::int64_t cells() const { return width * height; }
  friend constexpr bool operator==(Extent, Extent) = default;
};

/// A column and a row, from 0 at the top left.
struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr bool operator==(Point, Point) = default;
};

struct Area {
  Point corner;
  Extent size;
};

/// Cells outside a grid are wall for ever, or floor for ever, or the grid is a torus.
enum class Edge { wall, open, wrap };

/// Throws InputError unless both sides are at least 1 and within the limits above.
void check_extent(Extent size);

/// Reads "WxH", or "N" for a square. Throws InputError.
[[nodiscard]] Extent parse_extent(std::string_view text);

/// Throws InputError unless both coordinates are within ±`limit`.
void check_point(Point point, std::int64_t limit);

/// Reads "X,Y", each within ±`limit`. Throws InputError.
[[nodiscard]] Point parse_point(std::string_view text, std::int64_t limit);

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
