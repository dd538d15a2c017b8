#include "kernels/geometry.hpp"

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {

void check_extent(Extent size) {
  if (size.width < 1 || size.height < 1 || size.depth < 0)
    refuse("{} is empty; the smallest size is 1x1", to_string(size));
  if (size.width > max_side || size.height > max_side || size.depth > max_side ||
      size.width > max_cells / size.height / size.slices()) {
    refuse("{} is too large; a side is at most 2^40, and a grid at most 2^62 cells", to_string(size));
  }
}

Extent parse_extent(std::string_view text, std::size_t axes) {
  const std::string lowered = replaced(lower(text), "\u00d7", "x");
  const auto sides = split(lowered, 'x');
  Extent size;
  try {
    if (sides.size() > axes) refuse("too many sides");
    size = {parse_integer(sides[0], 0, INT64_MAX), parse_integer(sides[sides.size() == 1 ? 0 : 1], 0, INT64_MAX),
            sides.size() == 3 ? parse_integer(sides[2], 1, INT64_MAX) : 0};
  } catch (const InputError&) {
    refuse("{} is not a size; write WxH,{} or N for a square, with sides from 1 to 2^40", in_quotes(text),
           axes == 3 ? " WxHxD," : "");
  }
  check_extent(size);
  return size;
}

void check_point(Point point, std::int64_t limit) {
  require_between(point.x, -limit, limit);
  require_between(point.y, -limit, limit);
  require_between(point.z, -limit, limit);
}

Point parse_point(std::string_view text, std::int64_t limit, std::size_t axes) {
  const auto parts = split(text, ',');
  if (parts.size() < 2 || parts.size() > axes)
    refuse("{} is not a position; write X,Y{}", in_quotes(text), axes == 3 ? " or X,Y,Z" : "");
  return {parse_integer(parts[0], -limit, limit), parse_integer(parts[1], -limit, limit),
          parts.size() == 3 ? parse_integer(parts[2], -limit, limit) : 0};
}

std::string to_string(Extent size) {
  return fmt::format("{}x{}", size.width, size.height) + (size.depth == 0 ? "" : fmt::format("x{}", size.depth));
}

std::string to_string(Point point) {
  return fmt::format("{},{}", point.x, point.y) + (point.z == 0 ? "" : fmt::format(",{}", point.z));
}

std::string to_string(Edge edge) { return edge == Edge::wall ? "wall" : edge == Edge::open ? "open" : "wrap"; }

}  // namespace doline
