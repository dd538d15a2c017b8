#include "cave/regions/measurer.hpp"

#include <algorithm>
#include <atomic>

#include "cave/regions/labels.hpp"
#include "cave/regions/lattice_measures.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

namespace {

constexpr std::array connectivities{4, 8, 6, 26};

void require_known(int connectivity) {
  if (std::ranges::count(connectivities, connectivity) == 0)
    refuse("'{}' is not a connectivity; use 4 or 8, or on other lattices 6 or 26", connectivity);
}

}  // namespace

void check_connectivity(int connectivity, Extent size, bool wrap) {
  require_known(connectivity);
  if (size.is_3d()) return;
  if (connectivity == 26) refuse("26 is for three dimensions; use 4 or 8, or 6 on hexagons");
  if (connectivity == 6 && wrap && size.height % 2 != 0)
    refuse("6 is for hexagons, and a torus of hexagons needs an even height");
}

int connectivity_on(Lattice lattice, int connectivity, bool given) {
  const int usual = lattice.is_3d() || lattice.is_hex() ? 6 : 4;
  const int other = lattice.is_3d() ? 26 : lattice.is_hex() ? 6 : 8;
  if (connectivity == usual || connectivity == other) return connectivity;
  if (given) {
    refuse("`connectivity={}` does not apply to {}; use {}{}", connectivity, to_string(lattice), usual,
           other == usual ? "" : fmt::format(" or {}", other));
  }
  return usual;
}

Setting connectivity_setting(int& connectivity) {
  Setting setting = word_setting(
      key::connectivity, {"4", "8", "6", "26"},
      "The number of neighbours through which floor cells connect: 4 or 8 on squares, 6 on hexagons, and 6 or 26 in "
      "3D. If floor uses 4, walls use 8, and vice versa",
      [&](std::size_t choice) { connectivity = connectivities.at(choice); },
      [&] { return Value(std::int64_t{connectivity}); });
  setting.check = [&] { require_known(connectivity); };
  return setting;
}

Record record_of(const Measures& measures) {
  return {{"regions", measures.regions.count},
          {"largest_region", measures.regions.largest},
          {"islands", measures.islands},
          {"perimeter", measures.perimeter},
          {"spans", measures.regions.spans},
          {"mean_region", measures.mean_region},
          {"correlation_length", measures.correlation_length}};
}

void require_measurable(Extent size, int connectivity) {
  require_labelled_width(size.width);
  require_memory(200.0 * static_cast<double>(size.width), "measuring a cave of this width");
  if (!is_measured_whole(size, connectivity)) return;
  if (size.cells() > max_labelled_cells)
    refuse("on hexagons and in three dimensions, a cave of over 2^31 cells cannot be measured; use a smaller size");
  require_memory(2.0 * static_cast<double>(size.cells()), "measuring a cave of " + to_string(size));
}

Measurer::Measurer(Extent size, bool wrap, int connectivity, Isa isa)
    : width_(size.width),
      diagonal_walls_(connectivity == 4),
      kernels_(kernels_for<RegionKernels>(isa)),
      floor_(size, {false, connectivity == 8, wrap}, Strip::Wanted::sums, isa) {
  require_measurable(size, connectivity);
  if (is_measured_whole(size, connectivity)) {
    whole_ = BitGrid(size);
    measure_whole_ = [=](const BitGrid& grid) { return measure_whole(grid, wrap, connectivity, isa); };
    return;
  }
  if (!wrap) return;
  wall_.emplace(size, Labelling{true, connectivity == 4, true}, Strip::Wanted::count, isa);
  unwrapped_floor_.emplace(size, Labelling{false, connectivity == 8, false}, Strip::Wanted::count, isa);
}

void Measurer::add(const Band& band) {
  if (measure_whole_) return whole_.paste(band.grid, {{}, {width_, band.rows}}, {0, band.top});
  floor_.add_band(band);
  if (wall_) wall_->add_band(band);
  if (unwrapped_floor_) unwrapped_floor_->add_band(band);

  const BitGrid& grid = band.grid;
  const bool is_first = first_row_.empty();
  if (is_first) {
    first_row_.assign(grid.row(0), grid.row(0) + grid.row_words());
    last_row_.resize(first_row_.size());
  }
  std::atomic<std::int64_t> perimeter = 0;
  std::atomic<std::int64_t> euler = 0;
  parallel_spans(band.rows, divide_up(1 << 15, grid.row_words()), [&](std::int64_t first, std::int64_t end) {
    std::int64_t own_perimeter = 0;
    std::int64_t own_euler = 0;
    for (std::int64_t y = first; y < end; ++y) {
      const RowCounts counts = kernels_.compare_rows(y > 0 ? grid.row(y - 1) : last_row_.data(), grid.row(y),
                                                     grid.row_words(), diagonal_walls_);
      const int left = grid.wall({0, y}) ? 1 : 0;
      const int right = grid.wall({width_ - 1, y}) ? 1 : 0;
      own_perimeter +=
          2 * counts.runs - (wall_ ? 2 * left * right : left + right) + (is_first && y == 0 ? 0 : counts.differences);
      // It is the runs less the pairs of them that touch.
      own_euler += diagonal_walls_ ? counts.joint_runs - counts.runs : counts.runs - counts.joint_runs;
    }
    perimeter += own_perimeter;
    euler += own_euler;
  });
  perimeter_ += perimeter;
  euler_ += euler;
  last_row_.assign(grid.row(band.rows - 1), grid.row(band.rows - 1) + grid.row_words());
}

Measures Measurer::finish() {
  if (measure_whole_) return measure_whole_(whole_);
  Measures result = floor_.finish().measures();
  result.perimeter = perimeter_;
  const RowCounts last = kernels_.compare_rows(first_row_.data(), last_row_.data(), std::ssize(last_row_), true);
  result.islands =
      wall_ ? wall_->finish().components().count : euler_ + (diagonal_walls_ ? last.runs : 0) + floor_.enclosed();
  if (unwrapped_floor_) result.regions.spans = unwrapped_floor_->finish().components().spans;
  if (wall_) result.perimeter += last.differences;
  return result;
}

Measures measure(const BitGrid& grid, bool wrap, int connectivity, Isa isa) {
  check_extent(grid.size());
  blame(named("connectivity"), [&] { check_connectivity(connectivity, grid.size(), wrap); });
  if (is_measured_whole(grid.size(), connectivity)) return measure_whole(grid, wrap, connectivity, isa);
  Measurer measurer(grid.size(), wrap, connectivity, isa);
  measurer.add({grid, 0, grid.height()});
  return measurer.finish();
}

}  // namespace doline
