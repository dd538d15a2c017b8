#include <map>

#include "cave/cave.hpp"
#include "cave/measures.hpp"
#include "cave/regions/critical.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

/// Walks the floor on the plane that the torus tiles. Meeting a cell again in another tile is a wrap.
std::array<bool, passage_count> walked_passages(const BitGrid& cave, int connectivity) {
  std::array<bool, passage_count> passages{false, false, measure(cave, true, connectivity).regions.spans};
  const bool hex = connectivity == 6 && !cave.size().is_3d();
  const Lattice lattice(hex                 ? Neighborhood::hex
                        : connectivity >= 8 ? Neighborhood::moore
                                            : Neighborhood::von_neumann,
                        1, cave.size().is_3d() ? 3 : 2);
  const std::array steps{naive::neighbours(lattice, 0), naive::neighbours(lattice, 1)};
  const auto number_of = [&](Point cell) { return cave.row_of(cell) * cave.width() + cell.x; };
  std::map<std::int64_t, Point> reached;
  naive::for_each_cell(cave.size(), [&](Point start) {
    if (reached.contains(number_of(start))) return;
    for (std::vector<Point> open{start}; !open.empty();) {
      const Point place = open.back();
      open.pop_back();
      const Point cell = naive::wrapped_into(cave.size(), place);
      if (cave.wall(cell)) continue;
      const auto [first, is_new] = reached.emplace(number_of(cell), place);
      if (first->second.x != place.x) passages[wraps_x] = true;
      if (first->second.y != place.y) passages[wraps_y] = true;
      if (!is_new) continue;
      for (const Point step : steps[static_cast<std::size_t>(cell.y % 2)]) open.push_back(place + step);
    }
  });
  return passages;
}

}  // namespace

TEST(Percolation, AgreesWithAWalkOnThePlane) {
  Dice dice(1);
  for (int example = 0; example < 1200; ++example) {
    Extent size{dice.pick({1, 2, 3, 9, 63, 64, 65, 130}), dice.between(1, 14)};
    const int connectivity = dice.pick({4, 4, 8, 8, 6, 6, 26});
    if (connectivity == 26 || (connectivity == 6 && example % 2 == 0))
      size = {size.width, dice.between(1, 5), dice.between(1, 5)};
    if (connectivity == 6 && !size.is_3d()) size.height += size.height % 2;
    const int least_walls = connectivity == 26 ? 65 : size.is_3d() ? 45 : connectivity == 4 ? 20 : 40;
    BitGrid cave = naive::random_grid(size, dice, least_walls + static_cast<int>(dice.between(0, 25)));
    Percolation percolation(size, connectivity);
    percolation.floor() = cave;
    percolation.floor().invert();
    percolation.label();
    ASSERT_EQ(percolation.passages(), walked_passages(cave, connectivity)) << example;
    for (int i = 0; i < 20; ++i) {
      const Point cell{dice.between(0, size.width - 1), dice.between(0, size.rows() - 1)};
      if (cave.wall(cell)) percolation.add(cell);
      cave.set(cell, false);
    }
    ASSERT_EQ(percolation.passages(), walked_passages(cave, connectivity)) << example;
  }
}

TEST(CriticalFinder, EachFillIsTheLastAtWhichTheCavePercolates) {
  Dice dice(2);
  for (const std::int64_t side : {4, 17, 70}) {
    for (const int connectivity : {4, 8}) {
      CriticalFinder finder({side, side}, connectivity, best_isa());
      for (int example = 0; example < 8; ++example) {
        const Rule rule = dice.pick({threshold_rule(3, 4), threshold_rule(0, 0), threshold_rule(8, 8)});
        Recipe recipe{
            .size = {side, side}, .stages = {{rule, dice.pick({0, 2, 7})}}, .edge = Edge::wrap, .seed = dice.bits()};
        // Other caves come first, which at these sizes often mislead it.
        for (Seed other = 0; other < 3; ++other) std::ignore = finder.find(other, recipe.stages);
        const auto levels = finder.find(recipe.seed, recipe.stages);
        for (std::size_t way = 0; way < passage_count; ++way) {
          for (const int beyond : {0, 1}) {
            recipe.fill = (static_cast<double>(levels[way]) + beyond) * 0x1p-32;
            ASSERT_EQ(walked_passages(make_cave(recipe), connectivity)[way], beyond == 0);
          }
        }
      }
    }
  }
}

}  // namespace doline
