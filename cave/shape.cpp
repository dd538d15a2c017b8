#include "cave/shape.hpp"

#include <algorithm>

#include "cave/regions/labels.hpp"
#include "cave/regions/measurer.hpp"
#include "cave/regions/shaping_settings.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// Turns each component that `doomed` names, and that holds no pin, into the other kind of cell. Returns how many are
/// left.
template <class Doomed>
std::int64_t erase_components(BitGrid& grid, bool wall, const Terrain& terrain, Doomed doomed) {
  terrain.require_fit(grid.size());
  const Labels labels = label(grid, wall, terrain);
  const BitGrid& pinned = wall ? terrain.pins.wall : terrain.pins.floor;
  std::vector<bool> erased(labels.sizes().size());
  const auto is_doomed = doomed(labels);
  for (std::uint32_t i = 0; i < erased.size(); ++i) erased[i] = is_doomed(i);
  labels.for_each_run([&](Area run, std::uint32_t component) {
    for (std::int64_t i = 0; i < run.size.width && !pinned.empty() && erased[component]; ++i) {
      if (pinned.wall(run.corner + Point{i, 0})) erased[component] = false;
    }
  });
  labels.for_each_run([&](Area run, std::uint32_t component) {
    if (erased[component]) grid.paint(run, !wall);
  });
  return std::count(erased.begin(), erased.end(), false);
}

void erase_small(BitGrid& grid, bool wall, std::int64_t least, const Terrain& terrain) {
  if (least <= 1) return;
  erase_components(grid, wall, terrain,
                   [&](const Labels& labels) { return [&](std::uint32_t i) { return labels.sizes()[i] < least; }; });
}

}  // namespace

void Terrain::require_fit(Extent size) const {
  blame(named("connectivity"), [&] { check_connectivity(connectivity, size, wrap); });
  pins.require_size(size);
}

void add_border(BitGrid& grid, std::int64_t thickness, Terrain& terrain) {
  terrain.require_fit(grid.size());
  if (thickness <= 0) return;
  const Extent size = grid.size();
  const Extent across{size.width, std::min(thickness, size.height), size.depth};
  const Extent down{std::min(thickness, size.width), size.height, size.depth};
  const Extent lid{size.width, size.height, std::min(thickness, size.depth)};
  std::vector<Area> sides{
      {{}, across}, {{0, size.height - across.height}, across}, {{}, down}, {{size.width - down.width, 0}, down}};
  if (size.is_3d()) sides.insert(sides.end(), {{{}, lid}, {{0, 0, size.depth - lid.depth}, lid}});
  for (const Area& side : sides) {
    blame(named("border"), [&] { terrain.pins.add(size, side, true); });
    grid.paint(side, true);
  }
}

void fill_small_regions(BitGrid& grid, std::int64_t least, const Terrain& terrain) {
  erase_small(grid, false, least, terrain);
}
void remove_small_islands(BitGrid& grid, std::int64_t least, const Terrain& terrain) {
  erase_small(grid, true, least, terrain);
}

std::int64_t keep_largest_region(BitGrid& grid, const Terrain& terrain) {
  return erase_components(grid, false, terrain, [](const Labels& labels) {
    return [largest = labels.largest()](std::uint32_t i) { return i != largest; };
  });
}

void shape(BitGrid& grid, const Shaping& shaping, Terrain terrain, const Context& context) {
  Shaping checked = shaping;
  check_ranges(settings_of(checked));
  terrain.require_fit(grid.size());
  terrain.pins.apply(grid);
  add_border(grid, shaping.border, terrain);
  remove_small_islands(grid, shaping.min_island, terrain);
  if (shaping.min_region > 1) context.stop_if_cancelled();
  fill_small_regions(grid, shaping.min_region, terrain);
  if (shaping.keep_largest) context.stop_if_cancelled();
  if (shaping.keep_largest && keep_largest_region(grid, terrain) > 1 && !shaping.connect) {
    context.warn(
        marked("`keep_largest` also kept the regions that hold pinned floor; add `connect=true` to join them"));
  }
  if (!shaping.connect && shaping.clearance == 0) return;

  // The wide ways come first, since they may leave no narrow one to dig.
  const bool has_body = shaping.clearance > 1;
  if (has_body) widen_for_body(grid, shaping.clearance, terrain);
  if (shaping.connect || !has_body) connect_regions(grid, shaping.passage_width, terrain, context);
  // Digging can cut new islands off. The floor that replaces one touches the rest, but may give the body a new place.
  do {
    remove_small_islands(grid, shaping.min_island, terrain);
  } while (has_body && widen_for_body(grid, shaping.clearance, terrain));
}

}  // namespace doline
