#include "cave/regions/measurer.hpp"

#include <atomic>
#include <utility>

#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

void check_connectivity(int connectivity) {
  if (connectivity != 4 && connectivity != 8) refuse("'{}' is not known; use 4 or 8", connectivity);
}

Setting connectivity_setting(int& connectivity) {
  return {"connectivity",
          "4|8",
          "The neighbours through which floor is connected; wall has the other number",
          [&](std::string_view text) {
            connectivity = parse_choice(text, {"4", "8"}) == 0 ? 4 : 8;
          },
          [&] { return Value(std::int64_t{connectivity}); },
          [&] { check_connectivity(connectivity); }};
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
      wrap_(wrap),
      kernels_(kernels_for<GridKernels>(isa)),
      floor_(width, {false, connectivity == 8, wrap}, isa),
      wall_(width, {true, connectivity == 4, wrap}, isa) {
  require_measurable(width);
  if (wrap) unwrapped_floor_.emplace(width, Labelling{false, connectivity == 8, false}, isa);
}

std::int64_t Measurer::differences(const std::uint64_t* a, const std::uint64_t* b,
                                   std::vector<std::uint64_t>& scratch) const {
  for (std::size_t i = 0; i < scratch.size(); ++i) scratch[i] = a[i] ^ b[i];
  return kernels_.count_bits(scratch.data(), std::ssize(scratch));
}

void Measurer::add(const Band& band) {
  floor_.add_band(band);
  wall_.add_band(band);
  if (unwrapped_floor_) unwrapped_floor_->add_band(band);

  const BitGrid& grid = band.grid;
  std::atomic<std::int64_t> perimeter = 0;
  parallel_spans(band.rows, divide_up(1 << 15, grid.row_words()), [&](std::int64_t first, std::int64_t end) {
    std::vector<std::uint64_t> moved(static_cast<std::size_t>(grid.row_words()));
    std::int64_t sum = 0;
    for (std::int64_t y = first; y < end; ++y) {
      // The row moved one cell to the right. Its first cell meets the last on a torus, and else itself.
      std::uint64_t carry = grid.wall({wrap_ ? width_ - 1 : 0, y}) ? 1 : 0;
      for (std::size_t i = 0; i < moved.size(); ++i)
        moved[i] = grid.row(y)[i] << 1 | std::exchange(carry, grid.row(y)[i] >> 63);
      moved.back() &= ~std::uint64_t{0} >> (-width_ & 63);
      sum += differences(grid.row(y), moved.data(), moved);
      if (y > 0 || !last_row_.empty())
        sum += differences(grid.row(y), y > 0 ? grid.row(y - 1) : last_row_.data(), moved);
    }
    perimeter += sum;
  });
  perimeter_ += perimeter;
  if (first_row_.empty()) first_row_.assign(grid.row(0), grid.row(0) + grid.row_words());
  last_row_.assign(grid.row(band.rows - 1), grid.row(band.rows - 1) + grid.row_words());
}

Measures Measurer::finish() {
  Measures result{floor_.finish(), wall_.finish().count, perimeter_};
  if (unwrapped_floor_) result.regions.spans = unwrapped_floor_->finish().spans;
  if (wrap_) result.perimeter += differences(first_row_.data(), last_row_.data(), last_row_);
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
