#include "cave/shape.hpp"

#include <map>

#include "cave/cave.hpp"
#include "cave/measures.hpp"
#include "cave/step/backend.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

/// The moves from `start` to each floor cell that can be reached from it.
std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t> walk_from(BitGrid grid, Point start) {
  std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t> moves;
  std::vector<std::pair<Point, std::int64_t>> queue{{start, 0}};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [cell, distance] = queue[next];
    if (naive::wall_at(grid, cell, Edge::wall)) continue;
    grid.set(cell, true);
    moves[{cell.x, cell.y}] = distance;
    for (const Point move : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) queue.emplace_back(cell + move, distance + 1);
  }
  return moves;
}

std::vector<Point> floor_of(const BitGrid& grid) {
  std::vector<Point> cells;
  naive::for_each_cell(grid.size(), [&](Point cell) {
    if (!grid.wall(cell)) cells.push_back(cell);
  });
  return cells;
}

/// Floor where a square of that width, with its top left corner there, covers only floor.
BitGrid places_for_square(const BitGrid& grid, int width) {
  BitGrid places(grid.size());
  naive::for_each_cell(grid.size(), [&](Point corner) {
    naive::for_each_cell({width, width}, [&](Point offset) {
      if (naive::wall_at(grid, corner + offset, Edge::wall)) places.set(corner, true);
    });
  });
  return places;
}

Recipe random_recipe(Dice& dice) {
  return {.size = {dice.between(1, 90), dice.between(1, 40)},
          .stages = {{naive::random_rule(dice), dice.between(0, 5), dice.pick({-1, -1, 2})}},
          .fill = dice.pick({0.3, 0.45, 0.6}),
          .edge = dice.pick({Edge::wall, Edge::open}),
          .seed = dice.bits()};
}

}  // namespace

TEST(Shape, KeepsEveryPromiseOverRandomRecipes) {
  Dice dice(1);
  int sealed = 0;
  for (int example = 0; example < 300; ++example) {
    BitGrid cave = make_cave(random_recipe(dice));
    const Shaping shaping{
        dice.pick({0, 0, 1, 3}), dice.pick({0, 6}), dice.pick({0, 6}), dice.pick({false, false, true}), true,
        dice.pick({1, 2, 5})};
    Terrain terrain{.pins = {naive::random_grid(cave.size(), dice, dice.pick({0, 5, 20}))}};
    if (const Point middle{cave.width() / 2, cave.height() / 2};
        std::min(middle.x, middle.y) > 3 && !terrain.pins.wall.wall(middle)) {
      terrain.pins.add(cave.size(), {middle, {1, 1}}, false);
    }
    BitGrid roomiest = terrain.pins.wall;
    Terrain rimmed = terrain;
    add_border(roomiest, shaping.border, rimmed);
    if (refusal([&] { shape(cave, shaping, terrain); }) != "(accepted)") {
      ASSERT_LT(walk_from(roomiest, floor_of(roomiest).at(0)).size(), floor_of(roomiest).size()) << example;
      ++sealed;
      continue;
    }
    BitGrid pinned = cave;
    rimmed.pins.apply(pinned);
    ASSERT_TRUE(pinned == cave) << example;
    const std::vector<Point> floor = floor_of(cave);
    const std::optional<Spawn> spawn = find_spawn(cave, terrain);
    ASSERT_EQ(spawn.has_value(), !floor.empty());
    if (!spawn) continue;
    const auto moves = walk_from(cave, spawn->start);
    ASSERT_EQ(moves.size(), floor.size()) << example;
    ASSERT_EQ(moves.at({spawn->exit.x, spawn->exit.y}), spawn->distance);
    for (const auto& reached : moves) ASSERT_LE(reached.second, spawn->distance);
  }
  EXPECT_THAT(sealed, testing::AllOf(testing::Gt(0), testing::Lt(100)));
}

TEST(Shape, APassageIsTheShortestAndAsWideAsAsked) {
  const BitGrid rooms = naive::grid_of({"########", ".######.", "..####..", ".######.", "########"});
  BitGrid narrow = rooms;
  BitGrid wide = rooms;
  connect_regions(narrow, 1, {});
  connect_regions(wide, 3, {});
  EXPECT_TRUE(narrow == naive::grid_of({"########", ".######.", "........", ".######.", "########"}));
  EXPECT_TRUE(wide == naive::grid_of({"########", "........", "........", "........", "########"}));
}

TEST(Shape, ASquareTravelsAllThatIsDugAndTheRimStays) {
  Dice dice(3);
  int dug = 0;
  for (int example = 0; example < 200; ++example) {
    const int width = dice.pick({2, 3, 4, 6});
    BitGrid before = naive::random_grid({dice.between(8, 70), dice.between(8, 30)}, dice, dice.pick({45, 70, 97}));
    if (example % 2 == 0) before = make_cave({.size = before.size(), .fill = 0.45, .seed = dice.bits()});
    Terrain rim;
    add_border(before, 1, rim);
    BitGrid after = before;
    connect_regions(after, width, {});
    if (after == before) continue;
    ++dug;
    const std::vector<Point> floor = floor_of(after);
    ASSERT_EQ(walk_from(after, floor.at(0)).size(), floor.size()) << example;

    const BitGrid places = places_for_square(after, width);
    const std::vector<Point> corners = floor_of(places);
    ASSERT_EQ(walk_from(places, corners.at(0)).size(), corners.size()) << example;
    BitGrid swept = before;
    for (const Point corner : corners) swept.paint({corner, {width, width}}, false);
    ASSERT_TRUE(swept == after) << example;
    rim.pins.apply(swept);
    ASSERT_TRUE(swept == after) << example;
  }
  EXPECT_GT(dug, 100);
}

TEST(Shape, APassageNarrowsOnlyAtAGapInPinnedWall) {
  BitGrid grid = naive::grid_of({"###########", "#...###...#", "#...###...#", "#...###...#", "###########"});
  const BitGrid pinned = naive::grid_of({".....#.....", ".....#.....", "...........", ".....#.....", ".....#....."});
  connect_regions(grid, 3, {.pins = {.wall = pinned}});
  EXPECT_TRUE(grid == naive::grid_of({"###########", "#....#....#", "#.........#", "#....#....#", "###########"}));
}

TEST(Shape, SmallPartsGoUnlessPinnedAndATorusJoinsThem) {
  const auto filled = [](const Terrain& terrain) {
    BitGrid grid = naive::grid_of({".#..#.#."});
    fill_small_regions(grid, 2, terrain);
    return grid;
  };
  EXPECT_TRUE(filled({}) == naive::grid_of({"##..####"}));
  EXPECT_TRUE(filled({.wrap = true}) == naive::grid_of({".#..###."}));
  EXPECT_TRUE(filled({.pins = {.floor = naive::grid_of({".....#.."})}}) == naive::grid_of({"##..#.##"}));
  BitGrid grid = naive::grid_of({"#..#", "..#."});
  remove_small_islands(grid, 2, {});
  EXPECT_TRUE(grid == naive::grid_of({"...#", "..#."}));
  EXPECT_EQ(keep_largest_region(grid, {}), 1);
  EXPECT_TRUE(grid == naive::grid_of({"...#", "..##"}));
}

TEST(Pins, HoldThroughEveryStep) {
  Dice dice(2);
  for (int example = 0; example < 30; ++example) {
    const Recipe recipe = random_recipe(dice);
    const Pins pins{naive::random_grid(recipe.size, dice, 10), naive::random_grid(recipe.size, dice, 10)};
    CaveState state = backend_of({}).start(recipe, {});
    BitGrid expected = state.grid;
    const auto watch = [&](const BitGrid& cave) {
      pins.apply(expected);
      EXPECT_TRUE(cave == expected);
      expected = naive::step_once(expected, recipe.stages[0], recipe.edge);
    };
    backend_of({}).finish(state, {}, {&pins, watch});
    EXPECT_EQ(state.step, recipe.total_steps());
  }
}

TEST(Shape, EveryStepRefusesATerrainThatDoesNotFit) {
  const BitGrid cave = make_cave({.size = {200, 90}, .seed = 1});
  const std::vector<std::function<void(BitGrid&, Terrain&)>> steps{
      [](BitGrid& grid, Terrain& terrain) { shape(grid, {}, terrain); },
      [](BitGrid& grid, Terrain& terrain) { add_border(grid, 1, terrain); },
      [](BitGrid& grid, Terrain& terrain) { fill_small_regions(grid, 9, terrain); },
      [](BitGrid& grid, Terrain& terrain) { remove_small_islands(grid, 9, terrain); },
      [](BitGrid& grid, Terrain& terrain) { keep_largest_region(grid, terrain); },
      [](BitGrid& grid, Terrain& terrain) { connect_regions(grid, 2, terrain); },
      [](BitGrid& grid, Terrain& terrain) { std::ignore = find_spawn(grid, terrain); }};
  const std::vector<std::pair<Terrain, std::string>> misfits{
      {{.pins = {.wall = BitGrid({3, 2})}}, "the pins are 3x2, but the cave is 200x90"},
      {{.pins = {.floor = BitGrid({200, 91})}}, "the pins are 200x91"},
      {{.connectivity = 9}, "connectivity: '9'"}};
  for (const auto& shaping_step : steps) {
    for (const auto& misfit : misfits) {
      BitGrid grid = cave;
      Terrain terrain = misfit.first;
      EXPECT_REFUSED(shaping_step(grid, terrain), misfit.second);
      EXPECT_TRUE(grid == cave);
    }
  }
  EXPECT_REFUSED(measure(cave, false, 5), "connectivity: '5'");
}

TEST(Pins, AreOnlyOfTheCavesSize) {
  Pins pins{.wall = BitGrid({4, 4})};
  BitGrid grid({64, 64});
  EXPECT_REFUSED(pins.apply(grid), "the pins are 4x4");
  EXPECT_REFUSED(pins.add({64, 64}, {{9, 9}, {1, 1}}, true), "the pins are 4x4");
  for (const Area area : {Area{{3, 0}, {2, 1}}, {{0, 4}, {1, 1}}, {{-1, 0}, {1, 1}}})
    EXPECT_REFUSED(pins.add({4, 4}, area, true), "do not fit inside a cave of 4x4");
}

}  // namespace doline
