#include "cave/step/tiles.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace doline {
namespace {

constexpr std::int64_t tile_words = tile_bytes / 8;

/// Copies the rows of a tile that crosses the grid's border. `needed` is the columns that matter.
void gather(const BitGrid& grid, bool wrap, Point corner, std::int64_t rows, std::int64_t needed,
            std::uint64_t* staged) {
  const std::int64_t height = grid.height();
  const auto for_each_row = [&](auto visit) {
    std::int64_t y = wrap ? wrapped(corner.y, height) : corner.y;
    for (std::int64_t i = 0; i < rows; ++i) {
      visit(std::clamp<std::int64_t>(y, 0, height - 1), staged + i * tile_words);
      if (++y == height && wrap) y = 0;
    }
  };
  for_each_row([&](std::int64_t y, std::uint64_t* row) { std::memcpy(row, grid.bytes(y) + corner.x / 8, tile_bytes); });
  if (!wrap) return;
  for_each_wrapped_run(corner.x, needed, grid.width(), [&](std::int64_t offset, std::int64_t x, std::int64_t length) {
    if (corner.x + offset == x) return;
    for_each_row([&](std::int64_t y, std::uint64_t* row) { copy_bits(grid.row(y), x, row, offset, length); });
  });
}

}  // namespace

std::int64_t reach_of(const std::vector<Stage>& stages) {
  std::int64_t reach = 0;
  for (const Stage& stage : stages) reach += stage.steps * (stage.sparse < 0 ? stage.rule.lattice.radius() : 2);
  return reach;
}

StageCode compile(const Stage& stage) {
  using enum StageCode::Circuit;
  if (const Rule rule = stage.rule; !rule.lattice.is_classic())
    return {rule.lattice.is_hex() ? hex : four, rule.birth, rule.survival, static_cast<int>(stage.steps), -1};
  constexpr std::array<std::pair<Rule, StageCode::Circuit>, 6> own{{{life, conway},
                                                                    {threshold_rule(3, 4), cave_3_4},
                                                                    {threshold_rule(2, 4), cave_2_4},
                                                                    {threshold_rule(3, 6), cave_3_6},
                                                                    {threshold_rule(5, 6), cave_5_6},
                                                                    {threshold_rule(4, 4), cave_4_4}}};
  StageCode code{as_threshold(stage.rule) ? threshold : table, stage.rule.birth, stage.rule.survival,
                 static_cast<int>(stage.steps), stage.sparse};
  for (const auto& [rule, circuit] : own) {
    if (rule == stage.rule) code.circuit = circuit;
  }
  return code;
}

Area Tiling::operator[](std::int64_t index) const {
  const Point corner{index % columns() * piece.width, index / columns() * piece.height};
  return {corner, {std::min(piece.width, whole.width - corner.x), std::min(piece.height, whole.height - corner.y)}};
}

Pass::Pass(const std::vector<Stage>& stages, Isa isa)
    : kernels_(&kernels_for<GridKernels>(isa)), reach_(reach_of(stages)) {
  for (const Stage& stage : stages) codes_.push_back(compile(stage));
}

void Pass::run(const Source& source, Area area, BitGrid& target, Point to) const {
  const Tiling tiling{area.size, {tile_width(), tile_height}};
  for (std::int64_t i = 0; i < tiling.count(); ++i) {
    const Area tile = tiling[i];
    TilePins pins;
    run_tile(source, {area.corner + tile.corner, tile.size}, target, to + tile.corner, pins);
  }
}

TileJob Pass::bare_job(const std::uint64_t* source, std::uint64_t* target, std::int64_t rows) const {
  return {.source = reinterpret_cast<const std::uint8_t*>(source),
          .source_stride = tile_bytes,
          .target = reinterpret_cast<std::uint8_t*>(target),
          .target_stride = tile_bytes,
          .width_bytes = tile_bytes,
          .height = static_cast<int>(rows),
          .reach = 0,
          .stages = codes_.data(),
          .stage_count = static_cast<int>(codes_.size()),
          .rim_columns = {-1, -1, -1, -1},
          .rim_rows = {-1, -1, -1, -1},
          .rim_is_wall = false,
          .next_source = reinterpret_cast<std::uintptr_t>(source),
          .next_source_stride = 0,
          .next_target = reinterpret_cast<std::uintptr_t>(target)};
}

void Pass::run_bare(const std::uint64_t* source, std::uint64_t* target, std::int64_t rows, const TilePins& pins) const {
  TileJob job = bare_job(source, target, rows);
  if (!pins.planes.empty()) job.pins = pins.planes.bytes(0);
  kernels_->step_tile(job);
}

void Pass::add_bare_pins(const std::uint64_t* cells, std::int64_t rows, bool as_wall, TilePins& pins) const {
  if (pins.planes.empty()) pins.planes = BitGrid({8 * tile_pin_bytes(rows), 1});
  kernels_->lay_out_pins(bare_job(cells, nullptr, rows), as_wall, pins.planes.bytes(0));
}

void Pass::run_tile(const Source& source, Area tile, BitGrid& target, Point to, TilePins& pins) const {
  const std::int64_t halo = 8 * divide_up(reach_, 8);
  const Point corner = tile.corner - Point{halo, reach_};
  const Point from = corner - source.corner;
  const std::int64_t unit = tile_row_unit(codes_.data(), static_cast<int>(codes_.size()));
  const std::int64_t rows = unit * divide_up(tile.size.height + 2 * reach_, unit);
  const std::int64_t columns = halo + tile.size.width + reach_;
  const bool wrap = source.edge == Edge::wrap;
  const auto rim = [&](std::int64_t position, std::int64_t limit) {
    return !wrap && position >= 0 && position < limit ? static_cast<int>(position) : -1;
  };
  const bool reaches_two = std::ranges::any_of(codes_, [](const StageCode& code) { return code.sparse >= 0; });
  const auto outer_rim = [&](std::int64_t position, std::int64_t limit) {
    return reaches_two ? rim(position, limit) : -1;
  };
  const std::int64_t right = source.size.width - corner.x;
  const std::int64_t bottom = source.size.height - corner.y;
  const auto address = [](const BitGrid& grid, Point cell) {
    return reinterpret_cast<std::uintptr_t>(grid.row(0)) +
           static_cast<std::uintptr_t>(8 * grid.stride() * cell.y + cell.x / 8);
  };
  // The tile to the right shares one of its two cache lines a row with this one. The last in a row is followed by the
  // first below.
  const bool last = tile.corner.x + tile.size.width == source.size.width;
  const Point ahead = last ? Point{halo - tile.corner.x, tile_height} : Point{tile.size.width + 8 * tile_bytes - 8, 0};
  TileJob job{.source = nullptr,
              .source_stride = tile_bytes,
              .target = target.bytes(to.y) + to.x / 8,
              .target_stride = 8 * target.stride(),
              .width_bytes = static_cast<int>(divide_up(tile.size.width, 8)),
              .height = static_cast<int>(tile.size.height),
              .reach = static_cast<int>(reach_),
              .stages = codes_.data(),
              .stage_count = static_cast<int>(codes_.size()),
              .rim_columns = {rim(-1 - corner.x, columns), rim(right, columns), outer_rim(-2 - corner.x, columns),
                              outer_rim(right + 1, columns)},
              .rim_rows = {rim(-1 - corner.y, rows), rim(bottom, rows), outer_rim(-2 - corner.y, rows),
                           outer_rim(bottom + 1, rows)},
              .rim_is_wall = source.edge == Edge::wall,
              .next_source = address(source.grid, from + ahead),
              .next_source_stride = 8 * source.grid.stride(),
              .next_target = address(target, to + ahead),
              .odd_first_row = (corner.y & 1) != 0};

  // Beyond a rim any cells will do, so only a torus needs to be copied for a side.
  const bool copies = from.y < 0 || from.y + rows > source.grid.height() ||
                      (wrap && (from.x < 0 || from.x + columns > source.grid.width()));
  alignas(64) std::array<std::uint64_t, tile_words * max_tile_rows> staged;
  const auto read_from = [&](const BitGrid& grid) {
    if (copies) gather(grid, wrap, from, rows, columns, staged.data());
    job.source = copies ? reinterpret_cast<const std::uint8_t*>(staged.data()) : grid.bytes(from.y) + from.x / 8;
    job.source_stride = copies ? tile_bytes : 8 * grid.stride();
  };
  if (source.pins != nullptr && !pins.known) {
    BitGrid planes({8 * tile_pin_bytes(rows), 1});
    bool any = false;
    for (const BitGrid* pinned : {&source.pins->wall, &source.pins->floor}) {
      if (pinned->empty()) continue;
      read_from(*pinned);
      any |= kernels_->lay_out_pins(job, pinned == &source.pins->wall, planes.bytes(0));
    }
    pins = {true, any ? std::move(planes) : BitGrid()};
  }
  if (!pins.planes.empty()) job.pins = pins.planes.bytes(0);
  read_from(source.grid);
  kernels_->step_tile(job);

  if (const std::int64_t odd = tile.size.width % 8; odd != 0) {
    for (int y = 0; y < job.height; ++y) {
      job.target[y * job.target_stride + job.width_bytes - 1] &= static_cast<std::uint8_t>((1 << odd) - 1);
    }
  }
}

}  // namespace doline
