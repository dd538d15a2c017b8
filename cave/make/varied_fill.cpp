#include "cave/make/varied_fill.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"
#include "kernels/grid/varied_noise.hpp"

namespace doline {
namespace {

double fill_at_row(const std::vector<FillAtDepth>& points, std::int64_t row) {
  const auto below = std::ranges::upper_bound(points, row, {}, &FillAtDepth::row);
  if (below == points.begin()) return points.front().fill;
  if (below == points.end()) return points.back().fill;
  const FillAtDepth& above = below[-1];
  const double along = static_cast<double>(row - above.row) / static_cast<double>(below->row - above.row);
  return std::clamp(above.fill + along * (below->fill - above.fill), 0.0, 1.0);
}

}  // namespace

std::vector<FillAtDepth> parse_fill_by_depth(std::string_view text) {
  constexpr std::int64_t furthest_row = std::int64_t{1} << 61;
  std::vector<FillAtDepth> points;
  for (const std::string_view item : split(text, ',')) {
    const auto parts = split(item, ':');
    if (parts.size() != 2) refuse("{} is not a row and its fill; write a list such as 0:0.3,400:0.5", in_quotes(item));
    const FillAtDepth point{parse_integer(parts[0], -furthest_row, furthest_row), parse_share(parts[1])};
    if (!points.empty() && point.row <= points.back().row)
      refuse("row {} comes after row {}; list the rows from the top down", point.row, points.back().row);
    points.push_back(point);
  }
  return points;
}

std::string to_string(const std::vector<FillAtDepth>& points) {
  std::string text;
  for (const auto& [row, fill] : points) text += fmt::format("{}{}:{}", text.empty() ? "" : ",", row, fill);
  return text;
}

CaveState start_by_depth(const Recipe& recipe, const std::vector<FillAtDepth>& points) {
  const auto [from, size] = starting_area(recipe);
  const auto fills_of = [&, top = from.y](std::int64_t y, std::vector<double>& fills) {
    fills = {fill_at_row(points, top + y)};
  };
  return {recipe, varied_noise_grid(size, from, recipe.seed, fills_of)};
}

CaveState start_by_map(const Recipe& recipe, const FillMap& map) {
  const Extent size = recipe.size;
  const auto fills_of = [&](std::int64_t y, std::vector<double>& fills) {
    const double* const row = map.fills.data() + (2 * y + 1) * map.size.height / (2 * size.height) * map.size.width;
    fills.clear();
    for (std::int64_t x = 0; x < size.width; ++x) fills.push_back(row[(2 * x + 1) * map.size.width / (2 * size.width)]);
  };
  return {recipe, varied_noise_grid(size, {}, recipe.seed, fills_of)};
}

}  // namespace doline
