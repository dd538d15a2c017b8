#include "cave/sweep/texture.hpp"

#include <cmath>

#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

Texture texture_of(const BitGrid& cave, TextureDetail detail, Isa isa = best_isa()) {
  TextureCounter counter(detail, 32, isa);
  counter.add(cave);
  return counter.texture();
}

Texture classes_slowly(const BitGrid& cave) {
  Texture shares(18);
  const Extent inner = cave.size().grown(-1);
  naive::for_each_cell(inner, [&](Point corner) {
    std::size_t entry = cave.wall(corner + Point{1, 1}) ? 9 : 0;
    for (const Point step : naive::neighbours({}, 0)) entry += cave.wall(corner + Point{1, 1} + step) ? 1 : 0;
    shares[entry] += 1 / static_cast<double>(inner.cells());
  });
  for (const std::int64_t distance : {1, 2, 4, 8, 16}) {
    double pairs = 0;
    double unlike = 0;
    naive::for_each_cell(cave.size(), [&](Point cell) {
      for (const Point other : {cell + Point{distance, 0}, cell + Point{0, distance}}) {
        if (other.x >= cave.width() || other.y >= cave.height()) continue;
        ++pairs;
        unlike += cave.wall(cell) != cave.wall(other) ? 1 : 0;
      }
    });
    shares.push_back(unlike / pairs);
  }
  for (double& share : shares) share = std::sqrt(share);
  return shares;
}

}  // namespace

TEST(Texture, HasTheSharesOfItsDefinitionOnEveryInstructionSet) {
  Dice dice(1);
  for (const std::int64_t width : {32, 63, 64, 65, 66, 130}) {
    const BitGrid cave = naive::random_grid({width, 35}, dice, dice.pick({15, 50, 85}));
    for (const Isa isa : available_isas()) {
      EXPECT_THAT(texture_of(cave, TextureDetail::classes, isa),
                  testing::Pointwise(testing::DoubleNear(1e-9), classes_slowly(cave)));
      EXPECT_EQ(texture_of(cave, TextureDetail::patterns, isa), texture_of(cave, TextureDetail::patterns, Isa::scalar));
    }
  }
}

TEST(Texture, HasAllPatternsAndIsTheSameWhenTheCaveIsTurned) {
  Dice dice(2);
  const BitGrid cave = naive::random_grid({130, 70}, dice, 50);
  BitGrid turned({70, 130});
  naive::for_each_cell(cave.size(), [&](Point cell) { turned.set({69 - cell.y, cell.x}, cave.wall(cell)); });
  const Texture texture = texture_of(cave, TextureDetail::patterns);
  EXPECT_THAT(texture, testing::AllOf(testing::SizeIs(102 + 5), testing::Each(testing::Gt(0))));
  EXPECT_EQ(texture_of(turned, TextureDetail::patterns), texture);
}

TEST(Texture, TheNearestPointStaysOnItsLine) {
  const auto nearest = [](const Texture& point) {
    const auto [along, distance] = nearest_between({0, 0}, {4, 0}, point);
    return std::pair(along, distance);
  };
  EXPECT_EQ(nearest({1, 2}), std::pair(0.25, 2.0));
  EXPECT_EQ(nearest({7, 4}), std::pair(1.0, 5.0));
}

}  // namespace doline
