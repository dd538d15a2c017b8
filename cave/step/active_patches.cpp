#include "cave/step/active_patches.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>

#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

constexpr std::int64_t patch_side = 48;
constexpr std::int64_t patch_halo = 8;
constexpr std::uint64_t patch_columns = (std::uint64_t{1} << patch_side) - 1;

/// A tile has 8 patches across, and as many down.
constexpr std::int64_t patches_together = 64;

Pass pass_for(Stage stage, std::int64_t steps, Isa isa) {
  stage.steps = steps;
  return {{stage}, isa};
}

}  // namespace

ActivePatches::ActivePatches(const Source& source, Stage stage, Isa isa)
    : source_(source),
      patches_{source.size, {patch_side, patch_side}},
      pass_(pass_for(stage, steps, isa)),
      probe_(pass_for(stage, 2, isa)),
      both_(pass_for(stage, steps + 2, isa)),
      marks_(static_cast<std::size_t>(patches_.count())) {}

void ActivePatches::mark(Area cells) {
  const std::int64_t columns = patches_.columns();
  for_each_piece_near(cells.corner.y, cells.size.height, steps, source_.size.height, patch_side, [&](std::int64_t row) {
    for_each_piece_near(cells.corner.x, cells.size.width, steps, source_.size.width, patch_side,
                        [&](std::int64_t column) {
                          __atomic_store_n(&marks_[static_cast<std::size_t>(row * columns + column)], 1,
                                           __ATOMIC_RELAXED);  // Emscripten has no std::atomic_ref.
                        });
  });
}

/// Of a word in each of up to 64 rows, whose bit 0 is at the corner.
void ActivePatches::mark_differences(Point corner, const std::uint64_t* before, const std::uint64_t* after,
                                     std::int64_t rows, std::int64_t stride, std::uint64_t columns) {
  std::uint64_t across = 0;
  std::uint64_t down = 0;
  for (std::int64_t y = 0; y < rows; ++y) {
    const std::uint64_t differing = (before[y * stride] ^ after[y * stride]) & columns;
    across |= differing;
    down |= static_cast<std::uint64_t>(differing != 0) << y;
  }
  if (across == 0) return;
  const Point first{std::countr_zero(across), std::countr_zero(down)};
  mark({corner + first, {64 - std::countl_zero(across) - first.x, 64 - std::countl_zero(down) - first.y}});
}

void ActivePatches::take_marks() {
  active_.clear();
  for (auto at = marks_.begin(); (at = std::find(at, marks_.end(), 1)) != marks_.end(); *at++ = 0)
    active_.push_back(at - marks_.begin());
}

double ActivePatches::look(std::int64_t one_in) {
  // Each piece starts at a word. A sample is of small ones.
  const Tiling pieces{source_.size, {one_in > 1 ? 448 : 8 * probe_.tile_width(), tile_height}};
  const std::int64_t count = divide_up(pieces.count(), one_in);
  std::atomic<std::int64_t> cells = 0;
  parallel_spans(count, 2, [&](std::int64_t first, std::int64_t end) {
    BitGrid later(pieces.piece);
    for (std::int64_t i = first; i < end; ++i) {
      stop_if_interrupted();
      const Area area = pieces[(2 * i + 1) * pieces.count() / (2 * count)];
      if (area.size != later.size()) later = BitGrid(area.size);
      probe_.run(source_, area, later, {});
      cells += area.size.cells();
      for (std::int64_t y = 0; y < area.size.height; ++y) {
        const std::uint64_t* const now = source_.grid.row(area.corner.y + y) + area.corner.x / 64;
        const std::uint64_t* const then = later.row(y);
        if (std::equal(then, then + later.row_words(), now)) continue;
        for (std::int64_t word = 0; word < later.row_words(); ++word) {
          if (now[word] != then[word])
            mark_differences(area.corner + Point{64 * word, y}, now + word, then + word, 1, 0, ~std::uint64_t{0});
        }
      }
    }
  });
  take_marks();
  return active_share() * static_cast<double>(source_.size.cells()) / static_cast<double>(cells);
}

void ActivePatches::step_together(std::span<const std::size_t> members) {
  constexpr std::int64_t across = tile_bytes / 8;
  const std::int64_t rows = 64 * divide_up(std::ssize(members), across);
  alignas(64) std::array<std::uint64_t, 64 * patches_together> cells{};
  alignas(64) std::array<std::uint64_t, 64 * patches_together> later;
  const auto top_of = [](std::size_t i) { return i / across * 64 * across + i % across; };
  const auto copy_from = [&](const BitGrid& grid) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Point corner = patches_[active_[members[i]]].corner - Point{patch_halo, patch_halo};
      for (std::int64_t y = 0; y < 64; ++y)
        std::memcpy(cells.data() + top_of(i) + y * across, grid.bytes(corner.y + y) + corner.x / 8, 8);
    }
  };
  TilePins pins;
  for (const bool as_wall : {true, false}) {
    if (source_.pins == nullptr) break;
    const BitGrid& pinned = as_wall ? source_.pins->wall : source_.pins->floor;
    if (pinned.empty()) continue;
    copy_from(pinned);
    pass_.add_bare_pins(cells.data(), rows, as_wall, pins);
  }
  copy_from(source_.grid);
  pass_.run_bare(cells.data(), cells.data(), rows, pins);
  probe_.run_bare(cells.data(), later.data(), rows, pins);
  for (std::size_t i = 0; i < members.size(); ++i) {
    const auto top = static_cast<std::size_t>(top_of(i) + patch_halo * across);
    for (std::size_t y = 0; y < patch_side; ++y)
      results_[members[i] * patch_side + y] = cells[top + y * across] >> patch_halo;
    mark_differences(patches_[active_[members[i]]].corner - Point{patch_halo, 0}, &cells[top], &later[top], patch_side,
                     across, patch_columns << patch_halo);
  }
}

/// For a patch whose halo crosses the cave's edge.
void ActivePatches::step_alone(std::size_t member) {
  const Area area = patches_[active_[member]];
  BitGrid cells(area.size);
  BitGrid later(area.size);
  pass_.run(source_, area, cells, {});
  both_.run(source_, area, later, {});
  for (std::int64_t y = 0; y < area.size.height; ++y)
    results_[member * patch_side + static_cast<std::size_t>(y)] = *cells.row(y);
  mark_differences(area.corner, cells.row(0), later.row(0), area.size.height, cells.stride(), patch_columns);
}

bool ActivePatches::prepare() {
  results_.resize(active_.size() * patch_side);
  parallel_each(divide_up(std::ssize(active_), patches_together), [&](std::int64_t group) {
    std::vector<std::size_t> inner;
    const auto first = static_cast<std::size_t>(group * patches_together);
    for (std::size_t member = first; member < std::min<std::size_t>(first + patches_together, active_.size());
         ++member) {
      const Point corner = patches_[active_[member]].corner;
      const bool is_inner = corner.x > 0 && corner.y > 0 && corner.x + patch_side + patch_halo <= source_.size.width &&
                            corner.y + patch_side + patch_halo <= source_.size.height;
      is_inner ? inner.push_back(member) : step_alone(member);
    }
    if (!inner.empty()) step_together(inner);
  });
  return std::ranges::find(marks_, 1) != marks_.end();
}

void ActivePatches::apply(BitGrid& grid) {
  parallel_spans(std::ssize(active_), 256, [&](std::int64_t first, std::int64_t end) {
    for (std::int64_t member = first; member < end; ++member) {
      const Area area = patches_[active_[static_cast<std::size_t>(member)]];
      const auto copy_rows = [&](std::size_t bytes) {
        for (std::int64_t y = 0; y < area.size.height; ++y)
          std::memcpy(grid.bytes(area.corner.y + y) + area.corner.x / 8, results_.data() + member * patch_side + y,
                      bytes);
      };
      // The usual width is a constant, so that it takes no call.
      area.size.width == patch_side ? copy_rows(patch_side / 8)
                                    : copy_rows(static_cast<std::size_t>(divide_up(area.size.width, 8)));
    }
  });
  take_marks();
}

std::vector<Area> ActivePatches::active() const {
  std::vector<Area> areas;
  areas.reserve(active_.size());
  for (const std::int64_t patch : active_) areas.push_back(patches_[patch]);
  return areas;
}

double ActivePatches::active_share() const {
  return static_cast<double>(active_.size()) / static_cast<double>(patches_.count());
}

}  // namespace doline
