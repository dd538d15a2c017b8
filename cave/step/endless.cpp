#include "cave/step/endless.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

Area walls_on_floor(const BitGrid& grid, Point position) {
  const Area walls = area_of_walls(grid);
  return {walls.corner + position, walls.size};
}

void require_room_for_pattern(Extent size, int copies) {
  require_memory(copies * BitGrid::bytes_for(size),
                 fmt::format("the pattern has spread over {}, which", to_string(size)),
                 marked("use fewer `steps`, or bound it with `size` and `edge`"));
}

}  // namespace

Area enclosing(Area a, Area b) {
  if (a.size.width == 0) return b;
  if (b.size.width == 0) return a;
  const Point corner{std::min(a.corner.x, b.corner.x), std::min(a.corner.y, b.corner.y)};
  return {corner,
          {std::max(a.corner.x + a.size.width, b.corner.x + b.size.width) - corner.x,
           std::max(a.corner.y + a.size.height, b.corner.y + b.size.height) - corner.y}};
}

Area aligned_to(Lattice lattice, Area area) {
  const std::int64_t more = lattice.is_hex() ? area.corner.y & 1 : 0;
  return {area.corner - Point{0, more}, {area.size.width, area.size.height + more}};
}

Area area_of_walls(const BitGrid& grid) {
  std::vector<std::uint64_t> columns(static_cast<std::size_t>(grid.row_words()));
  std::int64_t top = grid.height();
  std::int64_t bottom = 0;
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    if (y % 256 == 255) stop_if_interrupted();
    const std::uint64_t* const row = grid.row(y);
    std::uint64_t any = 0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      columns[i] |= row[i];
      any |= row[i];
    }
    if (any == 0) continue;
    top = std::min(top, y);
    bottom = y + 1;
  }
  if (bottom == 0) return {};
  const auto has_wall = [](std::uint64_t word) { return word != 0; };
  const auto first = std::ranges::find_if(columns, has_wall);
  const auto last = std::find_if(columns.rbegin(), columns.rend(), has_wall);
  const std::int64_t left = 64 * (first - columns.begin()) + std::countr_zero(*first);
  const std::int64_t right = 64 * (columns.rend() - last) - std::countl_zero(*last);
  return {{left, top}, {right - left, bottom - top}};
}

bool keeps_empty_floor(const Recipe& recipe) {
  return std::ranges::all_of(recipe.stages, [](const Stage& stage) {
    return stage.steps == 0 || (!stage.rule.next(false, 0) && stage.sparse < 0);
  });
}

std::int64_t clearance(const BitGrid& grid) {
  const auto [corner, size] = area_of_walls(grid);
  if (size.width == 0) return max_stage_steps;
  return std::min({corner.x, corner.y, grid.width() - corner.x - size.width, grid.height() - corner.y - size.height});
}

BitGrid reframed(const BitGrid& grid, Point position, Area area) {
  BitGrid result(area.size);
  const Area walls = area_of_walls(grid);
  result.paste(grid, walls, position + walls.corner - area.corner);
  return result;
}

Area fitting_area(const BitGrid& grid, const Endless& place) {
  const Area area = enclosing(place.box, walls_on_floor(grid, place.position));
  require_room_for_pattern(area.size, 1);
  return area;
}

Area roomy_area(const BitGrid& grid, const Endless& place) {
  const auto [corner, size] = walls_on_floor(grid, place.position);
  // A ship that flies off needs only a small grid now, but the last one must reach back to the box.
  require_room_for_pattern(enclosing(place.box, {corner, size}).size, 1);
  const std::int64_t margin = std::max<std::int64_t>(96, std::min(size.width, size.height) / 16);
  const Area area{corner - Point{margin, margin}, {size.width + 2 * margin, size.height + 2 * margin}};
  require_room_for_pattern(area.size, 2);
  return area;
}

}  // namespace doline
