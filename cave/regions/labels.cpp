#include "cave/regions/labels.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

bool ends_in_run(const std::uint64_t* row, std::int64_t width) {
  return ((row[(width - 1) / 64] >> ((width - 1) % 64)) & 1) != 0;
}

/// Tells the kernels which rows of a table touch.
class RowJoiner {
 public:
  RowJoiner(RunTable table, Extent size, Labelling labelling, const RegionKernels& kernels)
      : table_(table), size_(size), words_(size.width / 64 + 1), labelling_(labelling), kernels_(kernels) {}

  void join_all() {
    // A row adopts from the slice behind, or in the first slice from the row above.
    for_each_stretch([&] {
      if (start_ != Point()) kernels_.adopt_runs(table_, *pairs(start_.z > 0 ? behind : above));
    });
    for_each_stretch([&] {
      join_other_sides();
      if (labelling_.diagonal) join_corners();
      if (labelling_.hex) join_hexagons();
      if (labelling_.wrap) join_around();
    });
  }

 private:
  static constexpr Point above{0, -1, 0};
  static constexpr Point behind{0, 0, -1};

  /// All rows of a stretch have their neighbours at the same distances.
  template <class Work>
  void for_each_stretch(Work work) {
    const std::int64_t most = divide_up(1 << 16, words_);
    for (start_.z = 0; start_.z < size_.slices(); ++start_.z) {
      for (start_.y = 0; start_.y < size_.height; start_.y += rows_) {
        stop_if_interrupted();
        rows_ = start_.y == 0 ? 1 : std::clamp<std::int64_t>(size_.height - 1 - start_.y, 1, most);
        work();
      }
    }
  }

  /// The stretch's rows with those a step away, if there are any.
  [[nodiscard]] std::optional<RowPairs> pairs(Point step) const {
    const Point near = start_ + step;
    const Point inside{0, wrapped(near.y, size_.height), wrapped(near.z, size_.slices())};
    if (near != inside && (!labelling_.wrap || (step.z != 0 && !size_.is_3d()))) return std::nullopt;
    const auto word_of = [&](Point cell) { return (cell.z * size_.height + cell.y) * words_; };
    return RowPairs{word_of(start_), word_of(start_) + rows_ * words_, word_of(start_) - word_of(inside)};
  }

  void join_other_sides() const {
    if (const auto rows = pairs(above); rows && (start_.z > 0 || start_.y == 0))
      kernels_.join_sides(table_, *rows, start_.z > 0 ? size_.height * words_ : 0);
    if (const auto rows = pairs(behind); rows && start_.z == 0) kernels_.join_sides(table_, *rows, 0);
  }

  void join_corners() const {
    for (const Point step : {above, behind}) {
      if (const auto rows = pairs(step)) kernels_.join_corners(table_, *rows, {true, true, false, {}});
    }
    for (const Point step : {above, Point{0, 1}}) {
      const auto across = pairs(step + behind);
      const auto beside = pairs(step);
      const auto deeper = pairs(behind);
      if (across && beside && deeper)
        kernels_.join_corners(table_, *across, {true, true, true, {beside->back, deeper->back}});
    }
  }

  void join_hexagons() const {
    const auto rows = pairs(above);
    for (std::int64_t y = 0; rows && y < rows_; ++y) {
      const std::int64_t first = rows->first + y * words_;
      const bool odd = (start_.y + y) % 2 != 0;
      kernels_.join_corners(table_, {first, first + words_, rows->back}, {!odd, odd, false, {}});
    }
  }

  /// Joins each row's last cell to the first cells that it touches on a torus.
  void join_around() const {
    for (int i = 0; i < 9; ++i) {
      const Point step{0, i % 3 - 1, i / 3 - 1};
      const auto rows = pairs(step);
      for (std::int64_t y = 0; rows && y < rows_; ++y) {
        const bool touches = step == Point() || labelling_.diagonal || (labelling_.hex && (start_.y + y) % 2 != 0);
        const std::int64_t own = rows->first + y * words_;
        const std::int64_t other = own - rows->back;
        if (touches && ends_in_run(table_.cells + own, size_.width) && (table_.cells[other] & 1) != 0)
          unite(table_.parents, table_.before[own + words_] - 1, table_.before[other]);
      }
    }
  }

  RunTable table_;
  Extent size_;
  std::int64_t words_;
  Labelling labelling_;
  const RegionKernels& kernels_;
  Point start_{};  ///< Of the stretch.
  std::int64_t rows_ = 0;
};

}  // namespace

Labels::Labels(const BitGrid& grid, Labelling labelling, Isa isa) : size_(grid.size()), words_(grid.width() / 64 + 1) {
  if (size_.cells() > max_labelled_cells) refuse("a grid of over 2^31 cells is too large to label");
  const RegionKernels& kernels = kernels_for<RegionKernels>(isa);
  const std::int64_t words = words_ * size_.rows();
  const auto allocate = []<class Item>(std::unique_ptr<Item[]>& memory,
                                       std::int64_t count) {                               // NOLINT(*-avoid-c-arrays)
    memory = std::make_unique_for_overwrite<Item[]>(static_cast<std::size_t>(count + 1));  // NOLINT(*-avoid-c-arrays)
    memory[0] = 0;
    return memory.get();
  };

  std::uint64_t* const cells = allocate(cells_, words) + 1;
  for (std::int64_t y = 0; y < size_.rows(); ++y) copy_labelled_row(grid, y, labelling.wall, cells + y * words_);

  std::uint32_t* const before = allocate(before_, words);
  kernels.count_runs(cells, words, before);
  const std::uint32_t runs = before[words];
  table_ = {cells, before, allocate(components_, runs) + 1};
  std::iota(table_.parents, table_.parents + runs, 0U);

  RowJoiner(table_, size_, labelling, kernels).join_all();
  sizes_.resize(kernels.number_components(table_.parents, runs));
  stop_if_interrupted();
  kernels.add_sizes(table_, words, sizes_.data());
}

std::vector<std::uint8_t> Labels::sides() const {
  std::vector<std::uint8_t> touched(sizes_.size());
  for (std::int64_t y = 0; y < size_.rows(); ++y) {
    const std::uint64_t* const row = table_.cells + y * words_;
    if ((row[0] & 1) != 0) touched[in_row(y).front()] |= 1;
    if (ends_in_run(row, size_.width)) touched[in_row(y).back()] |= 2;
  }
  return touched;
}

std::uint32_t Labels::component_of(Point cell) const {
  const std::int64_t word = (cell.z * size_.height + cell.y) * words_ + cell.x / 64;
  const std::uint64_t* const cells = table_.cells + word;
  const std::uint64_t starts = cells[0] & ~(cells[0] << 1 | cells[-1] >> 63);
  return table_
      .parents[table_.before[word] + static_cast<std::uint32_t>(std::popcount(starts << (63 - cell.x % 64))) - 1];
}

std::uint32_t Labels::largest() const {
  return static_cast<std::uint32_t>(std::ranges::max_element(sizes_) - sizes_.begin());
}

}  // namespace doline
