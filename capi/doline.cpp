#include "capi/doline.h"

#include <algorithm>
#include <cstring>
#include <memory>

#include "capi/making.hpp"
#include "cave/cave.hpp"
#include "cave/make/autotile.hpp"
#include "cave/regions/labels.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct doline_cave : doline::MadeCave {
  std::vector<std::uint8_t> cells;
  std::string digest;
};

namespace doline::capi {
namespace {

std::vector<std::uint8_t> bytes_of(const BitGrid& grid) {
  std::vector<std::uint8_t> cells(static_cast<std::size_t>(grid.size().cells()));
  std::uint8_t* cell = cells.data();
  const std::int64_t width = grid.width();
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    const std::uint8_t* const row = grid.bytes(y);
    std::int64_t x = 0;
    for (; x + 8 <= width; x += 8, cell += 8) {
      // Byte k keeps only bit k of the eight cells, and the addition carries that to the byte's top.
      const std::uint64_t spread = row[x / 8] * std::uint64_t{0x0101010101010101} & 0x8040201008040201;
      const std::uint64_t eight = (spread + 0x7f7f7f7f7f7f7f7f) >> 7 & 0x0101010101010101;
      std::memcpy(cell, &eight, sizeof(eight));
    }
    for (; x < width; ++x) *cell++ = grid.wall({x, y}) ? 1 : 0;
  }
  return cells;
}

/// It cuts between characters, so that the message stays UTF-8.
void write_error(std::string_view message, char* error, std::size_t size) {
  if (error == nullptr || size == 0) return;
  std::size_t length = std::min(message.size(), size - 1);
  while (length > 0 && length < message.size() && (message[length] & 0xc0) == 0x80) --length;
  error[message.copy(error, length)] = '\0';
}

int write_cell(Point point, std::int32_t* cell) {
  for (const std::int64_t coordinate : {point.x, point.y, point.z}) *cell++ = static_cast<std::int32_t>(coordinate);
  return 1;
}

const char* placement_at(const std::vector<Placement>& all, std::int32_t index, std::int32_t* cell) {
  if (index < 0 || index >= std::ssize(all)) return nullptr;
  const Placement& one = all[static_cast<std::size_t>(index)];
  write_cell(one.area.corner, cell);
  return one.name.c_str();
}

/// As a window of an endless cave has none, the outside then counts as wall.
Edge edge_of(const doline_cave& cave) { return cave.facts.recipe.window ? Edge::wall : cave.facts.recipe.edge; }

}  // namespace
}  // namespace doline::capi

using namespace doline;
using namespace doline::capi;

const char* doline_version() { return DOLINE_VERSION; }

doline_cave* doline_cave_new(const char* settings, char* error, size_t error_size) {
  return doline_cave_new_with(settings, nullptr, 0, error, error_size);
}

doline_cave* doline_cave_new_with(const char* settings, const doline_grid* grids, size_t count, char* error,
                                  size_t error_size) {
  try {
    if (settings == nullptr || (grids == nullptr && count > 0)) throw InputError("the settings or the grids are NULL");
    auto cave = std::make_unique<doline_cave>(doline_cave{make_from_settings(settings, {grids, count}), {}, {}});
    cave->cells = bytes_of(cave->grid);
    cave->digest = digest_of(cave->grid);
    write_error("", error, error_size);
    return cave.release();
  } catch (const std::bad_alloc&) {
    write_error("there is not enough memory; use a smaller size", error, error_size);
  } catch (const std::exception& failure) {
    write_error(failure.what(), error, error_size);
  }
  return nullptr;
}

void doline_cave_free(doline_cave* cave) { delete cave; }

int32_t doline_cave_width(const doline_cave* cave) { return static_cast<int32_t>(cave->grid.size().width); }

int32_t doline_cave_height(const doline_cave* cave) { return static_cast<int32_t>(cave->grid.size().height); }

int32_t doline_cave_depth(const doline_cave* cave) { return static_cast<int32_t>(cave->grid.size().depth); }

const uint8_t* doline_cave_cells(const doline_cave* cave) { return cave->cells.data(); }

uint64_t doline_cave_seed(const doline_cave* cave) { return cave->facts.recipe.seed; }

const char* doline_cave_digest(const doline_cave* cave) { return cave->digest.c_str(); }

int doline_cave_start(const doline_cave* cave, int32_t cell[3]) {
  return cave->facts.spawn ? write_cell(cave->facts.spawn->start, cell) : 0;
}

int doline_cave_exit(const doline_cave* cave, int32_t cell[3]) {
  return cave->facts.spawn ? write_cell(cave->facts.spawn->exit, cell) : 0;
}

int doline_cave_door(const doline_cave* cave, int side, int32_t cell[3]) {
  const auto& doors = cave->facts.doors;
  return doors && side >= 0 && side < std::ssize(*doors) ? write_cell((*doors)[static_cast<std::size_t>(side)], cell)
                                                         : 0;
}

int32_t doline_cave_regions(const doline_cave* cave, int32_t* labels) {
  try {
    const Labels regions = label(cave->grid, false, {edge_of(*cave) == Edge::wrap, cave->facts.shape.connectivity});
    std::fill_n(labels, cave->cells.size(), 0);
    regions.for_each_run([&](Area run, std::uint32_t region) {
      std::fill_n(labels + run.corner.y * cave->grid.width() + run.corner.x, run.size.width,
                  static_cast<int32_t>(region + 1));
    });
    return static_cast<int32_t>(regions.sizes().size());
  } catch (const std::exception&) {
    return -1;
  }
}

int doline_cave_tiles(const doline_cave* cave, int set, uint8_t* tiles) {
  const BitGrid& grid = cave->grid;
  if (grid.size().is_3d() || cave->facts.recipe.lattice().is_hex()) return 0;
  try {
    const Autotiles autotiles(set);
    for (Point cell; cell.y < grid.height(); ++cell.y) {
      for (cell.x = 0; cell.x < grid.width(); ++cell.x)
        *tiles++ = static_cast<uint8_t>(autotiles.tile_at(grid, cell, edge_of(*cave)));
    }
    return 1;
  } catch (const std::exception&) {
    return 0;
  }
}

const char* doline_cave_object(const doline_cave* cave, int32_t index, int32_t cell[3]) {
  return placement_at(cave->facts.objects, index, cell);
}

const char* doline_cave_stamp(const doline_cave* cave, int32_t index, int32_t cell[3]) {
  return placement_at(cave->facts.stamps, index, cell);
}

const double* doline_cave_outline(const doline_cave* cave, int32_t index, int32_t* corners) {
  if (index < 0 || index >= std::ssize(cave->facts.outlines)) return nullptr;
  const Outline& outline = cave->facts.outlines[static_cast<std::size_t>(index)];
  *corners = static_cast<int32_t>(outline.size());
  return outline.front().data();
}
