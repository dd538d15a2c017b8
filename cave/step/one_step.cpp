#include "cave/step/one_step.hpp"

#include <algorithm>
#include <bit>

#include "cave/step/tiles.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/grid/lattice_kernels.hpp"

namespace doline {
namespace {

RuleLimits limits_of(Rule rule) {
  const int neighbours = rule.lattice.neighbours();
  RuleLimits limits{};
  limits.digits = static_cast<int>(std::bit_width(static_cast<unsigned>(neighbours + 1))) | 1;
  std::array<std::array<int, 2>, RuleLimits::most_limits> addends{};
  for (const int own : {0, 1}) {
    if (rule.next(own == 1, 0)) limits.start |= static_cast<std::uint8_t>(1 << own);
    int found = 0;
    for (int count = 1; count <= neighbours; ++count) {
      if (rule.next(own == 1, count) == rule.next(own == 1, count - 1)) continue;
      addends.at(static_cast<std::size_t>(found++)).at(static_cast<std::size_t>(own)) =
          (1 << limits.digits) - count - own;
    }
    limits.count = std::max(limits.count, found);
  }
  for (int i = 0; i < limits.count; ++i) {
    auto [floor, wall] = addends.at(static_cast<std::size_t>(i));
    limits.carries[i] = floor == wall + 1 ? 1 : wall == floor + 1 ? 2 : 0;
    if (limits.carries[i] != 0) floor = wall = std::min(floor, wall);
    for (int k = 0; k < limits.digits; ++k)
      limits.addends[i][k] = static_cast<std::uint8_t>(((floor >> k) & 1) | ((wall >> k) & 1) << 1);
  }
  return limits;
}

void step_flat(Isa isa, const BitGrid& from, const Stage& stage, Edge edge, BitGrid& to) {
  const Pass pass({stage}, isa);
  const Tiling tiling{from.size(), {2048, tile_height}};
  const Source source{from, {}, tiling.whole, edge};
  parallel_each(tiling.count(), [&](std::int64_t i) { pass.run(source, tiling[i], to, tiling[i].corner); });
}

void step_volume(Isa isa, const BitGrid& from, Rule rule, Edge edge, BitGrid& to) {
  constexpr std::int64_t box_slices = 128;  // Each box sums two more than it steps.
  const Extent size = from.size();
  const RuleLimits limits = limits_of(rule);
  const std::vector<std::uint64_t> outside(static_cast<std::size_t>(from.row_words() + 2 * lanes),
                                           edge == Edge::wall ? ~std::uint64_t{0} : 0);
  const Tiling tiling{{from.row_words(), size.height}, {VolumeJob::most_words, VolumeJob::most_rows}};
  parallel_each(tiling.count() * divide_up(size.depth, box_slices), [&](std::int64_t i) {
    Area box = tiling[i % tiling.count()];
    box.corner.z = i / tiling.count() * box_slices;
    box.size.depth = std::min(box_slices, size.depth - box.corner.z);
    kernels_for<LatticeKernels>(isa).step_volume({from.row(0), to.row(0), from.stride(), size, edge == Edge::wrap,
                                                  outside.data() + 1, box,
                                                  rule.lattice.neighborhood() != Neighborhood::moore, &limits});
  });
}

/// Copies an area that may reach beyond the grid, with what the edge puts there.
void copy_with_edge(const BitGrid& from, Area area, Edge edge, BitGrid& target, Point to) {
  const auto copy_part = [&](Point offset, Area part) {
    if (edge == Edge::wrap || area.corner + offset == part.corner) return target.paste(from, part, to + offset);
    target.paint({to + offset, part.size}, edge == Edge::wall);
  };
  for_each_wrapped_run(area.corner.y, area.size.height, from.height(), [&](auto dy, auto y, auto rows) {
    for_each_wrapped_run(area.corner.x, area.size.width, from.width(), [&](auto dx, auto x, auto columns) {
      copy_part({dx, dy}, {{x, y}, {columns, rows}});
    });
  });
}

void step_wide(Isa isa, const BitGrid& from, Rule rule, Edge edge, BitGrid& to) {
  const int radius = rule.lattice.radius();
  const RuleLimits limits = limits_of(rule);
  const Tiling tiling{from.size(), {2048, 256}};
  const Point own{64, 3 * radius + 1};
  const Point halo{radius, radius};
  parallel_spans(tiling.count(), 1, [&](std::int64_t first, std::int64_t end) {
    const Extent largest = tiling[0].size;
    BitGrid padded({largest.width + 2 * own.x, own.y + largest.height + radius});
    for (std::int64_t i = first; i < end; ++i) {
      stop_if_interrupted();
      const auto [corner, size] = tiling[i];
      copy_with_edge(from, {corner - halo, size.grown(radius)}, edge, padded, own - halo);
      kernels_for<LatticeKernels>(isa).step_wide({padded.row(own.y) + 1, padded.stride(),
                                                  to.row(corner.y) + corner.x / 64, to.stride(),
                                                  divide_up(size.width, 64), size.height, radius,
                                                  rule.lattice.neighborhood() != Neighborhood::moore, &limits});
      for (std::int64_t y = 0; y < size.height && corner.x + size.width == to.width(); ++y) to.trim_row(corner.y + y);
    }
  });
}

}  // namespace

void step_once(Isa isa, const BitGrid& from, const Stage& stage, Edge edge, BitGrid& to) {
  const Lattice lattice = stage.rule.lattice;
  if (suits_tiles(lattice)) return step_flat(isa, from, stage, edge, to);
  (lattice.is_3d() ? step_volume : step_wide)(isa, from, stage.rule, edge, to);
}

}  // namespace doline
