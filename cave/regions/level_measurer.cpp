#include "cave/regions/level_measurer.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <numeric>

namespace doline {
namespace {

/// Marks a cell in the first or last row or column.
constexpr std::uint32_t at_border = 1U << 31;

/// A cell's neighbours, clockwise. The even ones share a side with it.
constexpr std::array<Point, 8> clockwise{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// What follows from which of a cell's neighbours are there.
struct Surroundings {
  std::uint8_t to_join = 0;  ///< One neighbour of each group that is known to be joined already.
  std::uint8_t sides = 0;    ///< How many share a side.
};

constexpr std::array<Surroundings, 256> surroundings_for(bool diagonal) {
  std::array<Surroundings, 256> table{};
  for (unsigned there = 0; there < table.size(); ++there) {
    const auto has = [&](int i) { return (there >> (i & 7) & 1) != 0; };
    unsigned chosen = 0;
    for (int i = 0; i < 8; i += 2) {
      if (has(i) && !(has(i + 6) && (diagonal || has(i + 7)))) chosen |= 1U << i;
      if (diagonal && has(i + 1) && !has(i) && !has(i + 2)) chosen |= 2U << i;
    }
    if (chosen == 0 && has(0)) chosen = 1;  // They are joined all the way round.
    table[there] = {static_cast<std::uint8_t>(chosen), static_cast<std::uint8_t>(std::popcount(there & 0x55))};
  }
  return table;
}

constexpr std::array<std::array<Surroundings, 256>, 2> surroundings{surroundings_for(false), surroundings_for(true)};

/// Cells that are added one by one, and their components. The grid has a rim. On a torus, a place in the rim is a child
/// of the cell that it stands for. Without sizes, only the count of the components means anything.
template <bool with_sizes>
class Growth {
 public:
  Growth(std::vector<int>& parents, Extent size, bool wrap, bool diagonal)
      : parents_(parents.data()), size_(size), wrap_(wrap), table_(surroundings[diagonal ? 1 : 0]) {
    std::ranges::fill(parents, absent);
    for (std::size_t i = 0; i < steps_.size(); ++i) steps_[i] = place_of(clockwise[i]) - place_of({});
  }

  /// `there` tells which of its neighbours have been added, but not at the border. Looking at them instead would make
  /// each cell wait for the one before.
  [[gnu::always_inline]] void add(std::uint32_t cell, unsigned there) {
    const auto place = static_cast<int>(cell & ~at_border);
    const Surroundings near = table_[cell >= at_border ? look_round(place) : there];
    perimeter += 4 - 2 * near.sides;
    near.to_join == 0 ? start(place) : attach(place, near.to_join);
    if (cell >= at_border) add_to_rim(place);
  }

  Components components;
  std::int64_t perimeter = 0;

 private:
  /// A root has minus its size.
  static constexpr int absent = INT_MIN;

  [[nodiscard]] int place_of(Point cell) const {
    return static_cast<int>((cell.y + 1) * (size_.width + 2) + cell.x + 1);
  }

  [[nodiscard]] unsigned look_round(int place) const {
    unsigned there = 0;
    for (std::size_t i = 0; i < steps_.size(); ++i) there |= parents_[place + steps_[i]] != absent ? 1U << i : 0;
    return there;
  }

  /// Most cells are within two links of their root, and those are followed without a branch.
  [[nodiscard]] int root_of(int place) {
    const auto up = [&](int child) {
      const int parent = parents_[child];
      return parent ^ ((parent ^ child) & (parent >> 31));
    };
    const int parent = up(place);
    int root = up(parent);
    while (parents_[root] >= 0) root = parents_[parent] = parents_[root];
    return root;
  }

  [[nodiscard]] std::int64_t& count_of(std::int64_t size) {
    return components.histogram[static_cast<std::size_t>(63 - std::countl_zero(static_cast<std::uint64_t>(size)))];
  }

  void start(int place) {
    parents_[place] = -1;
    ++components.count;
    ++components.squares;
    ++count_of(1);
    components.largest = std::max<std::int64_t>(components.largest, 1);
  }

  [[gnu::always_inline]] void attach(int place, unsigned neighbours) {
    const auto next_root = [&] {
      return root_of(place + steps_[static_cast<std::size_t>(std::countr_zero(neighbours))]);
    };
    int root = parents_[place] = next_root();
    if constexpr (with_sizes) grow(root);
    while ((neighbours &= neighbours - 1) != 0) {
      if (const int other = next_root(); other != root) root = merge(root, other);
    }
  }

  void grow(int root) {
    const std::int64_t size = -static_cast<std::int64_t>(--parents_[root]);
    components.squares += static_cast<std::uint64_t>(2 * size - 1);
    components.largest = std::max(components.largest, size);
    if ((size & (size - 1)) != 0) return;
    --count_of(size - 1);
    ++count_of(size);
  }

  [[nodiscard]] int merge(int root, int other) {
    if (parents_[other] < parents_[root]) std::swap(root, other);
    const std::int64_t larger = -parents_[root];
    const std::int64_t smaller = -parents_[other];
    parents_[root] += parents_[other];
    parents_[other] = root;
    --components.count;
    if constexpr (!with_sizes) return root;
    components.squares += static_cast<std::uint64_t>(2 * larger * smaller);
    components.largest = std::max(components.largest, larger + smaller);
    --count_of(larger);
    --count_of(smaller);
    ++count_of(larger + smaller);
    return root;
  }

  /// Also takes back the perimeter of the sides that have no other cell beyond them.
  [[gnu::noinline]] void add_to_rim(int place) {
    const Point cell{place % (size_.width + 2) - 1, place / (size_.width + 2) - 1};
    for (const Point step : clockwise) {
      const Point image = cell + Point{step.x * size_.width, step.y * size_.height};
      const bool in_rim = image.x >= -1 && image.x <= size_.width && image.y >= -1 && image.y <= size_.height;
      if (!in_rim) continue;
      if (wrap_) parents_[place_of(image)] = place;
      if ((step.x == 0 || step.y == 0) && (!wrap_ || image == cell + step)) --perimeter;
    }
  }

  int* parents_;
  Extent size_;
  bool wrap_;
  const std::array<Surroundings, 256>& table_;
  std::array<int, 8> steps_{};
};

}  // namespace

LevelMeasurer::LevelMeasurer(Extent size, bool wrap, int connectivity)
    : size_(size),
      wrap_(wrap),
      connectivity_(connectivity),
      percolation_(size, connectivity),
      cells_(static_cast<std::size_t>(size.cells())),
      earlier_(static_cast<std::size_t>((size.width + 2) * (size.height + 2))),
      parents_(earlier_.size()) {}

void LevelMeasurer::sort_cells(const LevelField& field) {
  // Each level's count goes two places on. The sums then move back one place as the cells are put in.
  starts_.assign(std::size_t{field.scale().never()} + 3, 0);
  for (std::int64_t y = 0; y < size_.height; ++y) {
    for (std::int64_t x = 0; x < size_.width; ++x) ++starts_[field.at({x, y}) + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::int64_t y = 0; y < size_.height; ++y) {
    for (std::int64_t x = 0; x < size_.width; ++x) {
      const bool border = x == 0 || y == 0 || x == size_.width - 1 || y == size_.height - 1;
      cells_[starts_[field.at({x, y}) + 1]++] =
          static_cast<std::uint32_t>((y + 1) * (size_.width + 2) + x + 1) | (border ? at_border : 0);
    }
  }
}

std::size_t LevelMeasurer::fills_that_span(const LevelField& field) {
  std::size_t low = 0;
  for (std::size_t high = field.scale().never(); low < high;) {
    const std::size_t fill = (low + high) / 2;
    field.mark_from(fill + 1, percolation_.floor());
    percolation_.label();
    if (percolation_.passages()[spans_across]) {
      low = fill + 1;
    } else {
      high = fill;
    }
  }
  return low;
}

void LevelMeasurer::measure(const LevelField& field,
                            const std::function<void(std::size_t, std::int64_t, const Measures&)>& take) {
  sort_cells(field);
  field.mark_earlier(&earlier_[static_cast<std::size_t>(size_.width + 3)], size_.width + 2);
  const auto cells_at = [&](std::size_t level) {
    return std::span(cells_).subspan(starts_[level], starts_[level + 1] - starts_[level]);
  };
  const std::size_t fills = field.scale().never();
  std::vector<std::int64_t> islands(fills);
  Growth<false> wall(parents_, size_, wrap_, connectivity_ == 4);
  for (std::size_t fill = 0; fill < fills; ++fill) {
    for (const std::uint32_t cell : cells_at(fill)) wall.add(cell, earlier_[cell & ~at_border]);
    islands[fill] = wall.components.count;
  }
  const std::size_t spanning = fills_that_span(field);
  Growth<true> floor(parents_, size_, wrap_, connectivity_ == 8);
  for (std::size_t fill = fills; fill-- > 0;) {
    const auto cells = cells_at(fill + 1);
    for (std::size_t i = cells.size(); i-- > 0;) floor.add(cells[i], 255U - earlier_[cells[i] & ~at_border]);
    floor.components.spans = fill < spanning;
    take(fill, starts_[fill + 1], {floor.components, islands[fill], floor.perimeter});
  }
}

}  // namespace doline
