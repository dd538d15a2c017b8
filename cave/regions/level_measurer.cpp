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

/// The entry of a place that has no cell yet.
constexpr int no_cell = INT_MIN;

/// Counts the islands of the walls so far. An entry is a place's parent, or for a root minus its size.
class IslandCount {
 public:
  explicit IslandCount(std::vector<int>& entries) : parents_(entries.data()) {}

  void start(int place) {
    parents_[place] = -1;
    ++islands;
  }
  [[gnu::always_inline]] void attach(int place, int neighbour) { parents_[place] = root_of(neighbour); }
  [[gnu::always_inline]] void join(int place, int neighbour) {
    int root = parents_[place];
    int other = root_of(neighbour);
    if (other == root) return;
    if (parents_[other] < parents_[root]) std::swap(root, other);
    parents_[root] += parents_[other];
    parents_[other] = parents_[place] = root;
    --islands;
  }
  void add_image(int image, int place, Turns /*away*/) { parents_[image] = place; }

  std::int64_t islands = 0;

 private:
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

  int* parents_;
};

/// The regions of the floor so far. An entry is a place's piece in the forest.
///
/// A region is taken back from the sums when it first changes at a fill, and is added again at the end of that fill.
class FloorRegions {
 public:
  FloorRegions(std::vector<int>& entries, RegionForest& forest, Extent size, bool wrap)
      : entries_(entries.data()),
        forest_(forest),
        sums_(forest.space()),
        pitch_(static_cast<unsigned>(size.width + 2)),
        all_wrap_(wrap && std::min(size.width, size.height) == 1) {
    forest.clear();
  }

  void start(int place) {
    const std::uint32_t piece = forest_.add({.wraps = all_wrap_});
    is_changed_.push_back(Changed::yes);
    changed_.push_back(piece);
    add_cell(place, piece, {piece});
  }
  [[gnu::always_inline]] void attach(int place, int neighbour) {
    const std::uint32_t piece = piece_at(neighbour);
    const PieceLink root = forest_.root_of({piece});
    change(root.piece);
    add_cell(place, piece, root);
  }
  [[gnu::always_inline]] void join(int place, int neighbour) {
    if (piece_at(place) == piece_at(neighbour)) return;
    const PieceLink other = forest_.root_of({piece_at(neighbour)});
    change(other.piece);
    forest_.join({piece_at(place)}, other);
  }
  void add_image(int image, int place, Turns away) {
    entries_[image] = static_cast<int>(forest_.add_alias(PieceLink{piece_at(place)}.of_image(away)));
    is_changed_.push_back(Changed::no);
  }

  [[nodiscard]] Measures end_fill() {
    for (const std::uint32_t piece : changed_) {
      is_changed_[piece] = Changed::no;
      if (const Region& region = forest_.pieces()[piece]; region.size > 0) sums_.add(region);
    }
    changed_.clear();
    return sums_.measures();
  }

 private:
  /// Not a char, which the compiler must take to alias everything.
  enum class Changed : std::uint8_t { no, yes };

  [[nodiscard]] std::uint32_t piece_at(int place) const { return static_cast<std::uint32_t>(entries_[place]); }

  [[gnu::always_inline]] void change(std::uint32_t root) {
    if (is_changed_[root] == Changed::yes) return;
    is_changed_[root] = Changed::yes;
    changed_.push_back(root);
    sums_.take_back(forest_.pieces()[root]);
  }

  [[gnu::always_inline]] void add_cell(int place, std::uint32_t piece, PieceLink root) {
    const bool is_turned = root.turns != Turns();
    entries_[place] = static_cast<int>(is_turned ? piece : root.piece);
    Point cell{static_cast<unsigned>(place) % pitch_, static_cast<unsigned>(place) / pitch_};
    Region& region = forest_.pieces()[root.piece];
    if (is_turned)
      return forest_.space().add_run(region, cell + forest_.space().way_round({root.turns.x, root.turns.y}), 1);
    ++region.size;
    region.sum_x += static_cast<std::uint64_t>(cell.x);
    region.sum_y += static_cast<std::uint64_t>(cell.y);
    region.sum_of_squares += static_cast<std::uint64_t>(cell.x * cell.x + cell.y * cell.y);
  }

  int* entries_;
  RegionForest& forest_;
  RegionSums sums_;
  unsigned pitch_;
  bool all_wrap_;  ///< Each cell touches its own image.
  std::vector<Changed> is_changed_;
  std::vector<std::uint32_t> changed_;
};

/// Cells that are added one by one to `Parts`, which is one of the two classes above. The grid has a rim. On a torus, a
/// place in the rim is an image of the cell that it stands for.
template <class Parts>
class Growth {
 public:
  Growth(Parts& parts, std::vector<int>& entries, Extent size, bool wrap, bool diagonal)
      : parts_(parts), entries_(entries.data()), size_(size), wrap_(wrap), table_(surroundings[diagonal ? 1 : 0]) {
    std::ranges::fill(entries, no_cell);
    for (std::size_t i = 0; i < steps_.size(); ++i) steps_[i] = place_of(clockwise[i]) - place_of({});
  }

  /// `there` tells which of its neighbours have been added, but not at the border. Looking at them instead would make
  /// each cell wait for the one before.
  [[gnu::always_inline]] void add(std::uint32_t cell, unsigned there) {
    const auto place = static_cast<int>(cell & ~at_border);
    const Surroundings near = table_[cell >= at_border ? look_round(place) : there];
    perimeter += 4 - 2 * near.sides;
    unsigned neighbours = near.to_join;
    const auto first = [&] { return place + steps_[static_cast<std::size_t>(std::countr_zero(neighbours))]; };
    neighbours == 0 ? parts_.start(place) : parts_.attach(place, first());
    while ((neighbours &= neighbours - 1) != 0) parts_.join(place, first());
    if (cell >= at_border) add_to_rim(place);
  }

  std::int64_t perimeter = 0;

 private:
  [[nodiscard]] int place_of(Point cell) const {
    return static_cast<int>((cell.y + 1) * (size_.width + 2) + cell.x + 1);
  }

  [[nodiscard]] unsigned look_round(int place) const {
    unsigned there = 0;
    for (std::size_t i = 0; i < steps_.size(); ++i) there |= entries_[place + steps_[i]] != no_cell ? 1U << i : 0;
    return there;
  }

  /// Also takes back the perimeter of the sides that have no other cell beyond them.
  [[gnu::noinline]] void add_to_rim(int place) {
    const Point cell{place % (size_.width + 2) - 1, place / (size_.width + 2) - 1};
    for (const Point step : clockwise) {
      const Point image = cell + Point{step.x * size_.width, step.y * size_.height};
      const bool in_rim = image.x >= -1 && image.x <= size_.width && image.y >= -1 && image.y <= size_.height;
      if (!in_rim) continue;
      if (wrap_) parts_.add_image(place_of(image), place, {static_cast<int>(step.x), static_cast<int>(step.y)});
      if ((step.x == 0 || step.y == 0) && (!wrap_ || image == cell + step)) --perimeter;
    }
  }

  Parts& parts_;
  int* entries_;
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
      entries_(earlier_.size()),
      forest_(RegionSpace(size)) {}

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
  IslandCount count(entries_);
  Growth wall(count, entries_, size_, wrap_, connectivity_ == 4);
  for (std::size_t fill = 0; fill < fills; ++fill) {
    for (const std::uint32_t cell : cells_at(fill)) wall.add(cell, earlier_[cell & ~at_border]);
    islands[fill] = count.islands;
  }
  const std::size_t spanning = fills_that_span(field);
  FloorRegions regions(entries_, forest_, size_, wrap_);
  Growth floor(regions, entries_, size_, wrap_, connectivity_ == 8);
  for (std::size_t fill = fills; fill-- > 0;) {
    const auto cells = cells_at(fill + 1);
    for (std::size_t i = cells.size(); i-- > 0;) floor.add(cells[i], 255U - earlier_[cells[i] & ~at_border]);
    Measures measures = regions.end_fill();
    measures.regions.spans = fill < spanning;
    measures.islands = islands[fill];
    measures.perimeter = floor.perimeter;
    take(fill, starts_[fill + 1], measures);
  }
}

}  // namespace doline
