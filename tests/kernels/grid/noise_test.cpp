#include "kernels/grid/noise.hpp"

#if __has_include(<Random123/philox.h>)
#include <Random123/philox.h>
#endif

#include <cmath>

#include "kernels/grid/digest.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

/// How many standard deviations the count of cells that are wall in both grids lies from what chance gives.
double overlap_score(const BitGrid& a, const BitGrid& b, double fill) {
  double both = 0;
  double either = 0;
  for (std::int64_t y = 0; y < a.height(); ++y) {
    for (std::int64_t i = 0; i < a.row_words(); ++i) {
      both += std::popcount(a.row(y)[i] & b.row(y)[i]);
      either += std::popcount(a.row(y)[i]) + std::popcount(b.row(y)[i]);
    }
  }
  const auto cells = static_cast<double>(a.size().cells());
  return (both - fill * either + fill * fill * cells) / (fill * (1 - fill) * std::sqrt(cells));
}

}  // namespace

TEST(Streams, PhiloxGivesItsPublishedAnswer) {
  EXPECT_THAT(random_bits(0, Purpose{0}, {}),
              ElementsAre(0x16554d9eca36314cU, 0xdb20fe9d672d0fdcU, 0xd7e772cee186176bU, 0x7e68b68aec7ba23bU));
}

TEST(Streams, PhiloxAgreesWithRandom123) {
#if __has_include(<Random123/philox.h>)
  Dice dice(1);
  for (int i = 0; i < 100; ++i) {
    const philox4x64_ctr_t counter{{dice.bits(), dice.bits(), dice.bits(), dice.bits()}};
    const philox4x64_key_t key{{dice.bits(), dice.bits()}};
    EXPECT_THAT(random_bits(key.v[0], Purpose{key.v[1]}, std::bit_cast<Position>(counter)),
                testing::ElementsAreArray(philox4x64_R(10, counter, key).v));
  }
#else
  GTEST_SKIP() << "Random123 is not installed";
#endif
}

TEST(Noise, EveryInstructionSetFollowsTheDefinition) {
  Dice dice(2);
  for (int example = 0; example < 30; ++example) {
    const Extent size{dice.pick({1, 63, 65, 512, 600}), dice.between(1, 9)};
    const Point from{dice.pick({std::int64_t{0}, dice.between(-99, 99), max_cells, -max_cells}), dice.between(-70, 70)};
    const Noise noise{dice.bits(), dice.pick({0.0, 1.0, 0.5, 0.4, 0.999, 0.001})};
    BitGrid expected(size);
    naive::for_each_cell(
        size, [&](Point cell) { expected.set(cell, naive::uniform(noise.seed, from + cell) < noise.fill * 0x1p32); });
    for (const Isa isa : available_isas()) EXPECT_TRUE(noise_grid(size, from, noise, isa) == expected) << example;
  }
}

TEST(Noise, ANarrowAreaIsACropOfAWideOne) {
  Dice dice(4);
  for (int example = 0; example < 60; ++example) {
    const Point from{dice.between(-70, 70), dice.between(-700, 700)};
    const Area part{{5, 3}, {dice.between(1, 20), dice.between(100, 1400)}};
    const Noise noise{dice.bits(), 0.4};
    BitGrid expected({40, 1500});
    expected.paste(noise_grid({200, part.size.height}, from, noise, Isa::scalar), {{}, part.size}, part.corner);
    for (const Isa isa : available_isas()) {
      BitGrid grid(expected.size());
      fill_area(grid, part, from, noise, isa);
      EXPECT_TRUE(grid == expected) << example;
    }
  }
}

TEST(Noise, AllThirtyTwoBitsDecide) {
  Dice dice(3);
  for (int example = 0; example < 50; ++example) {
    const Point cell{dice.between(0, 599), dice.between(0, 69)};
    const double u = naive::uniform(7, cell);
    for (const Isa isa : available_isas()) {
      EXPECT_FALSE(noise_grid({600, 70}, {}, {7, u * 0x1p-32}, isa).wall(cell));
      EXPECT_TRUE(noise_grid({600, 70}, {}, {7, (u + 0.5) * 0x1p-32}, isa).wall(cell));
    }
  }
}

TEST(Noise, DensityIsTheFill) {
  constexpr double cells = 4096.0 * 4096;
  for (const double fill : {0.0, 1e-5, 1e-4, 0.01, 0.3, 0.4, 0.5, 0.77, 0.9999, 1.0}) {
    const Tally sum = tally(noise_grid({4096, 4096}, {}, {5, fill}, best_isa()), best_isa());
    EXPECT_NEAR(static_cast<double>(sum.walls), fill * cells, 4 * std::sqrt(cells * fill * (1 - fill))) << fill;
  }
}

TEST(Noise, NeighbouringCellsBlocksAndSeedsAreUncorrelated) {
  constexpr Extent size{1024, 1024};
  for (const double fill : {0.5, 0.4, 0.03}) {
    const BitGrid base = noise_grid(size, {}, {0, fill}, best_isa());
    for (const std::int64_t distance : {1, 2, 3, 17, 23, 45, 63, 64, 128, 512}) {
      for (const Point offset : {Point{distance, 0}, {0, distance}, {distance, distance}, {-distance, 1}}) {
        EXPECT_LT(std::abs(overlap_score(base, noise_grid(size, offset, {0, fill}, best_isa()), fill)), 4.2);
      }
    }
    for (const Seed seed : {Seed{1}, Seed{2}, Seed{1} << 32, Seed{1} << 63, ~Seed{0}}) {
      EXPECT_LT(std::abs(overlap_score(base, noise_grid(size, {}, {seed, fill}, best_isa()), fill)), 4.2);
    }
  }
}

TEST(Noise, EveryThreeByThreePatternIsEquallyCommon) {
  const BitGrid grid = noise_grid({1536, 1536}, {}, {9, 0.5}, best_isa());
  std::array<double, 512> seen{};
  naive::for_each_cell({512, 512}, [&](Point square) {
    std::size_t pattern = 0;
    naive::for_each_cell({3, 3}, [&](Point at) {
      pattern = 2 * pattern + (grid.wall({3 * square.x + at.x, 3 * square.y + at.y}) ? 1 : 0);
    });
    ++seen.at(pattern);
  });
  double chi_square = 0;
  for (const double count : seen) chi_square += (count - 512) * (count - 512) / 512;
  EXPECT_NEAR(chi_square, 511, 4 * 32);
}

}  // namespace doline
