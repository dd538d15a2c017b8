#include "cave/regions/measurer.hpp"

#include <atomic>

#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

void check_connectivity(int connectivity) {
  if (connectivity != 4 && connectivity != 8) refuse("'{}' is not known; use 4 or 8", connectivity);
}

Setting connectivity_setting(int& connectivity) {
  Setting setting = word_setting(
      key::connectivity, {"4", "8"}, "The neighbours through which floor is connected; wall has the other number",
      [&](std::size_t choice) { connectivity = choice == 0 ? 4 : 8; },
      [&] { return Value(std::int64_t{connectivity}); });
  setting.check = [&] { check_connectivity(connectivity); };
  return setting;
}

Record record_of(const Measures& measures) {
  return {{"regions", measures.regions.count},
          {"largest_region", measures.regions.largest},
          {"islands", measures.islands},
          {"perimeter", measures.perimeter},
          {"spans", measures.regions.spans}};
}

void require_measurable(std::int64_t width) {
  require_labelled_width(width);
  require_memory(100.0 * static_cast<double>(width), "measuring a cave of this width");
}

Measurer::Measurer(std::int64_t width, bool wrap, int connectivity, Isa isa)
    : width_(width),
      diagonal_walls_(connectivity == 4),
      kernels_(kernels_for<RegionKernels>(isa)),
      floor_(width, {false, connectivity == 8, wrap}, isa) {
  require_measurable(width);
  if (!wrap) return;
  wall_.emplace(width, Labelling{true, connectivity == 4, true}, isa);
  unwrapped_floor_.emplace(width, Labelling{false, connectivity == 8, false}, isa);
}

void Measurer::add(const Band& band) {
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
  Measures result{floor_.finish(), 0, perimeter_};
  const RowCounts last = kernels_.compare_rows(first_row_.data(), last_row_.data(), std::ssize(last_row_), true);
  result.islands = wall_ ? wall_->finish().count : euler_ + (diagonal_walls_ ? last.runs : 0) + floor_.enclosed();
  if (unwrapped_floor_) result.regions.spans = unwrapped_floor_->finish().spans;
  if (wall_) result.perimeter += last.differences;
  return result;
}

Measures measure(const BitGrid& grid, bool wrap, int connectivity, Isa isa) {
  check_extent(grid.size());
  blame(named("connectivity"), [&] { check_connectivity(connectivity); });
  Measurer measurer(grid.width(), wrap, connectivity, isa);
  measurer.add({grid, 0, grid.height()});
  return measurer.finish();
}

}  // namespace doline
