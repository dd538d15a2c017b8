#include "cave/regions/measurer.hpp"

#include "cave/cave.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

Components flood_fill(BitGrid grid, bool wall, bool diagonal, bool wrap) {
  Components found;
  naive::for_each_cell(grid.size(), [&](Point start) {
    std::vector<Point> cells;
    const auto visit = [&](Point cell) {
      if (wrap) cell = {wrapped(cell.x, grid.width()), wrapped(cell.y, grid.height())};
      if (naive::wall_at(grid, cell, wall ? Edge::open : Edge::wall) != wall) return;
      grid.set(cell, !wall);
      cells.push_back(cell);
    };
    visit(start);
    for (std::size_t next = 0; next < cells.size();) {
      const Point cell = cells[next++];
      naive::for_each_cell({3, 3}, [&](Point near) {
        if (diagonal || near.x == 1 || near.y == 1) visit(cell + near - Point{1, 1});
      });
    }
    if (cells.empty()) return;
    found.add(std::ssize(cells));
    found.spans = found.spans || (std::ranges::count(cells, 0, &Point::x) > 0 &&
                                  std::ranges::count(cells, grid.width() - 1, &Point::x) > 0);
  });
  return found;
}

Measures measure_slowly(const BitGrid& grid, bool wrap, int connectivity) {
  Measures result{flood_fill(grid, false, connectivity == 8, wrap),
                  flood_fill(grid, true, connectivity == 4, wrap).count};
  result.regions.spans = flood_fill(grid, false, connectivity == 8, false).spans;
  naive::for_each_cell(grid.size(), [&](Point cell) {
    for (const Point next : {cell + Point{1, 0}, cell + Point{0, 1}}) {
      if (wrap || (next.x < grid.width() && next.y < grid.height()))
        result.perimeter += grid.wall(cell) != naive::wall_at(grid, next, Edge::wrap) ? 1 : 0;
    }
  });
  return result;
}

}  // namespace

TEST(Measures, MatchAFloodFill) {
  Dice dice(1);
  for (int example = 0; example < 300; ++example) {
    const Extent size = example % 2 == 0 ? naive::awkward_size(dice) : Extent{dice.between(1, 12), dice.between(1, 12)};
    const BitGrid grid = naive::random_grid(size, dice, dice.pick({0, 10, 40, 50, 60, 90, 100}));
    const bool wrap = dice.pick({false, true});
    const int connectivity = dice.pick({4, 8});
    const Measures expected = measure_slowly(grid, wrap, connectivity);
    for (const Isa isa : available_isas()) ASSERT_TRUE(measure(grid, wrap, connectivity, isa) == expected) << example;
  }
}

TEST(Measures, AreTheSameInBandsAndOnAnyThreads) {
  for (const bool wrap : {false, true}) {
    const BitGrid cave = make_cave({.size = {1700, 1000}, .fill = wrap ? 0.44 : 0.42, .edge = Edge::wrap, .seed = 3});
    const Measures expected = measure_slowly(cave, wrap, 4);
    for (const int threads : {1, 3}) with_threads(threads, [&] { EXPECT_TRUE(measure(cave, wrap) == expected); });
    Measurer measurer(cave.size(), wrap, 4, best_isa());
    for (const auto& [top, rows] : {std::pair(0, 1), {1, 900}, {901, 99}})
      measurer.add({cave.cropped({{0, top}, {cave.width(), rows}}), top, rows});
    EXPECT_TRUE(measurer.finish() == expected);
  }
}

}  // namespace doline
