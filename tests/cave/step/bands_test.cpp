
#include "cave/cave.hpp"
#include "cave/step/backend.hpp"
#include "kernels/grid/noise.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

BitGrid collect_bands(const Recipe& recipe, Isa isa) {
  BitGrid grid(recipe.size);
  std::int64_t next = 0;
  const Tally sum = backend_of({.isa = isa}).stream(recipe, {}, [&](const Band& band) {
    EXPECT_EQ(band.top, std::exchange(next, next + band.rows));
    grid.paste(band.grid, {{}, {grid.width(), band.rows}}, {0, band.top});
  });
  EXPECT_EQ(next, recipe.size.height);
  EXPECT_EQ(sum, tally(grid, Isa::scalar));
  return grid;
}

BitGrid fill_then_step(const Recipe& recipe) {
  return step(noise_grid(recipe.size, {}, {recipe.seed, recipe.fill}, best_isa()), recipe.stages, recipe.edge);
}

}  // namespace

TEST(Bands, AreTheNoiseSteppedWhole) {
  Dice dice(1);
  for (int example = 0; example < 150; ++example) {
    const Extent wide{dice.pick({7680, 7936, 6144}) + dice.between(-3, 70), dice.between(490, 560)};
    const Recipe recipe{.size = example % 10 == 0 ? wide : naive::awkward_size(dice),
                        .stages = {{naive::random_rule(dice),
                                    example % 4 == 0 ? dice.pick({1, 5, 32}) : dice.pick({0, 1, 7, 8, 9, 33, 64}),
                                    example % 4 == 0 ? 5 : -1}},
                        .edge = naive::random_edge(dice),
                        .seed = dice.bits()};
    const BitGrid expected = fill_then_step(recipe);
    for (const Isa isa : available_isas()) ASSERT_TRUE(collect_bands(recipe, isa) == expected) << example;
    ASSERT_TRUE(make_cave(recipe) == expected) << example;
  }
}

TEST(Bands, OfEveryNarrowWidthAreTheNoiseSteppedWhole) {
  Dice dice(6);
  for (std::int64_t width = 1; width <= 65; ++width) {
    const Recipe recipe{.size = {width, dice.between(400, 1300)},
                        .stages = {{naive::random_rule(dice), dice.pick({1, 7, 64})}},
                        .edge = width % 4 == 0 ? Edge::wall : Edge::wrap,
                        .seed = dice.bits()};
    const BitGrid noise = noise_grid({200, recipe.size.height}, {}, {recipe.seed, recipe.fill}, best_isa());
    ASSERT_TRUE(make_cave(recipe) == step(noise.cropped({{}, recipe.size}), recipe.stages, recipe.edge)) << width;
  }
}

TEST(Bands, AreTheSameAtAnyThreadCount) {
  const Recipe recipe{.size = {40'001, 4000}, .edge = Edge::wrap, .seed = 2};
  const BitGrid expected = fill_then_step(recipe);
  for (const int threads : {1, 3, 16})
    with_threads(threads, [&] { EXPECT_TRUE(collect_bands(recipe, best_isa()) == expected); });
}

TEST(Bands, StopWhenCancelled) {
  int bands = 0;
  const Context context{.cancelled = [&] { return bands > 0; }};
  EXPECT_THROW(backend_of(context).stream({.size = {1 << 16, 1 << 20}}, context, [&](const Band&) { ++bands; }),
               Interrupted);
  EXPECT_EQ(bands, 1);
}

TEST(Window, IsACropOfAnyLargerOne) {
  Dice dice(3);
  for (int example = 0; example < 40; ++example) {
    const Point corner{dice.pick({dice.between(-700, 100), -max_cells, max_cells - 700}), dice.between(-500, 100)};
    Recipe recipe{.size = {640, 400},
                  .stages = {{naive::random_rule(dice), dice.pick({0, 7, 64, 65, 90})}},
                  .window = corner,
                  .seed = 4};
    const BitGrid whole = make_cave(recipe);
    const Area part{{dice.between(0, 300), dice.between(0, 99)}, {dice.between(1, 340), dice.between(1, 300)}};
    recipe.size = part.size;
    recipe.window = corner + part.corner;
    ASSERT_TRUE((can_stream(recipe) ? collect_bands(recipe, best_isa()) : make_cave(recipe)) == whole.cropped(part))
        << example;
  }
}

TEST(Window, IsTheInsideOfAnOrdinaryCave) {
  for (const std::int64_t steps : {7, 70}) {
    const BitGrid ordinary = make_cave({.size = {300, 300}, .stages = {{life, steps}}, .seed = 5});
    EXPECT_TRUE(make_cave({.size = {150, 150}, .stages = {{life, steps}}, .window = Point{75, 71}, .seed = 5}) ==
                ordinary.cropped({{75, 71}, {150, 150}}));
  }
}

TEST(Cave, HasTheClassicWallShares) {
  struct Case {
    int d, b;
    double fill, share;
  };
  for (const Case& known : std::initializer_list<Case>{{3, 4, 0.35, 0.255},
                                                       {3, 4, 0.40, 0.416},
                                                       {3, 4, 0.47, 0.681},
                                                       {2, 4, 0.30, 0.282},
                                                       {2, 4, 0.35, 0.442},
                                                       {2, 4, 0.40, 0.625},
                                                       {2, 4, 0.42, 0.697},
                                                       {3, 6, 0.48, 0.319},
                                                       {3, 6, 0.50, 0.367},
                                                       {3, 6, 0.52, 0.416},
                                                       {3, 6, 0.60, 0.604},
                                                       {5, 6, 0.70, 0.306},
                                                       {5, 6, 0.75, 0.578},
                                                       {5, 6, 0.77, 0.679},
                                                       {5, 6, 0.80, 0.804}}) {
    const BitGrid cave = make_cave({{3072, 3072}, {{threshold_rule(known.d, known.b), 7}}, known.fill, Edge::wrap});
    EXPECT_NEAR(static_cast<double>(tally(cave, best_isa()).walls) / (3072.0 * 3072), known.share, 0.005) << known.fill;
  }
}

TEST(Cave, ABadRecipeIsRefusedWhereItEnters) {
  EXPECT_REFUSED(make_cave({.fill = 1.5}), "fill: '1.5'");
  EXPECT_REFUSED(make_cave({.size = {0, 4}}), "size: 0x4");
  EXPECT_REFUSED(make_cave({.stages = {}}), "stages");
  EXPECT_REFUSED(make_cave({.stages = {{life, settle}}, .window = Point()}), "window cannot be used with steps=settle");
}

TEST(Cave, MakingOneReportsProgressAndCanBeCancelled) {
  for (const std::int64_t steps : {0, 7, 100}) {
    EXPECT_THROW(std::ignore = make_cave({.stages = {{life, steps}}}, {.cancelled = [] { return true; }}), Interrupted);
  }
  const Recipe tall{.size = {64, 200'000}, .seed = 1};
  std::vector<std::int64_t> rows;
  Context context{.progress = [&](const Progress& now) { rows.push_back(now.done); }};
  with_threads(1, [&] { EXPECT_TRUE(make_cave(tall, context) == collect_bands(tall, best_isa())); });
  ASSERT_GT(rows.size(), 3U);
  EXPECT_TRUE(std::ranges::is_sorted(rows) && rows.front() == 0 && rows.back() < 200'000);

  rows.clear();
  context.cancelled = [&] { return rows.size() == 2; };
  EXPECT_THROW(with_threads(1, [&] { std::ignore = make_cave(tall, context); }), Interrupted);
  EXPECT_EQ(rows.size(), 2U);
}

}  // namespace doline
