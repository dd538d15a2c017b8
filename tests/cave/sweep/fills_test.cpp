#include "cave/sweep/fills.hpp"

#include "cave/cave.hpp"
#include "cave/make/wall_share.hpp"
#include "cave/settings/recipe_settings.hpp"
#include "cave/step/levels.hpp"
#include "kernels/grid/digest.hpp"
#include "settings/types.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

std::int64_t walls_with(Recipe recipe, double fill) {
  recipe.fill = fill;
  return tally(make_cave(recipe), best_isa()).walls;
}

}  // namespace

TEST(WallShare, NoFillComesCloserForAMonotoneRecipe) {
  const FillScale whole;
  for (const Extent size : {Extent{30, 20}, Extent{2100, 2000}}) {
    const Recipe recipe{.size = size, .stages = {{threshold_rule(3, 4), 2}}, .edge = Edge::wrap, .seed = 3};
    LevelField field(size, Edge::wrap, size.height, whole, best_isa());
    field.draw(recipe.seed, 0, size.height);
    field.step(recipe.stages[0]);
    std::vector<std::uint32_t> levels;
    naive::for_each_cell(size, [&](Point cell) { levels.push_back(field.at(cell)); });
    const std::int64_t wanted = size.cells() / 2;
    std::ranges::nth_element(levels, levels.begin() + wanted);
    const std::uint32_t middle = levels[static_cast<std::size_t>(wanted)];
    const std::int64_t below = std::ranges::count_if(levels, [&](std::uint32_t level) { return level < middle; });
    const std::int64_t least_miss = std::min(wanted - below, below + std::ranges::count(levels, middle) - wanted);
    EXPECT_EQ(std::abs(walls_with(recipe, fill_for_wall_share(recipe, 0.5)) - wanted), least_miss);
  }
}

TEST(WallShare, OtherRecipesTakeTheBranchThatGivesACave) {
  Recipe recipe{.size = {120, 80}, .seed = 7};
  set_from(settings_of(recipe), {{"preset", "roguebasin"}});
  EXPECT_NEAR(fill_for_wall_share(recipe, 0.5), 0.48, 0.015);
  recipe.stages = {{life, 7}};
  EXPECT_NEAR(static_cast<double>(walls_with(recipe, fill_for_wall_share(recipe, 0.15))) / 9600, 0.15, 0.002);
  EXPECT_REFUSED(fill_for_wall_share(recipe, 0.9), "no fill gives 0.9");
}

TEST(InterestingFills, GiveCavesAtTheRecipesOwnSizeAndEdge) {
  for (Seed seed = 0; seed < 10; ++seed) {
    for (const Recipe& recipe :
         {Recipe{.size = {8, 8}, .seed = seed}, Recipe{.size = {12, 9}, .edge = Edge::open, .seed = seed}}) {
      for (const Interval& interval : interesting_fills(recipe)) {
        EXPECT_GT(walls_with(recipe, interval.low.fill), 0);
        EXPECT_LT(walls_with(recipe, interval.high.fill), recipe.size.cells());
      }
    }
  }
  EXPECT_LT(interesting_fills({.size = {8, 8}}).at(0).high.fill, 0.34);  // Large caves begin at 0.348.
  EXPECT_NEAR(interesting_fills({.size = {999, 999}}).at(0).high.fill, 0.505, 0.005);
}

}  // namespace doline
