#include <rapidcheck.h>

#include "kernels/grid/digest.hpp"
#include "kernels/grid/grid_kernels.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {

TEST(BitGrid, PasteAndPaintChangeTheirAreaAndNothingElse) {
  EXPECT_TRUE(rc::check([] {
    const auto within = [](std::int64_t least, std::int64_t most) {
      return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
    };
    Dice dice(static_cast<std::uint64_t>(within(0, 1000)));
    const BitGrid source = naive::random_grid({300, 2}, dice);
    const BitGrid before = naive::random_grid({300, 2}, dice);
    const Extent size{within(1, 300), 1};
    const Point from{within(0, 300 - size.width), 1};
    const Point to{within(0, 300 - size.width), 0};
    BitGrid pasted = before;
    BitGrid painted = before;
    pasted.paste(source, {from, size}, to);
    painted.paint({to, size}, true);
    naive::for_each_cell(before.size(), [&](Point cell) {
      const bool inside = cell.y == 0 && cell.x >= to.x && cell.x < to.x + size.width;
      RC_ASSERT(pasted.wall(cell) == (inside ? source.wall(cell - to + from) : before.wall(cell)));
      RC_ASSERT(painted.wall(cell) == (inside || before.wall(cell)));
    });
  }));
}

TEST(BitGrid, AGridTooLargeForMemoryIsRefusedWithItsAmount) { EXPECT_REFUSED(BitGrid({1 << 24, 1 << 24}), "32.0 TiB"); }

TEST(Digest, DependsOnEveryCellAndOnTheSize) {
  const auto digest = [](const BitGrid& grid) { return grid_digest(grid.size(), tally(grid, best_isa())); };
  std::set<std::string> seen{digest(BitGrid({131, 5})), digest(BitGrid({130, 5})), digest(BitGrid({5, 130}))};
  naive::for_each_cell({130, 5}, [&](Point cell) {
    BitGrid grid({130, 5});
    grid.set(cell, true);
    seen.insert(digest(grid));
  });
  EXPECT_EQ(seen.size(), 653U);
}

TEST(Dispatch, TheKernelsAskedForAreTheOnesThatRun) {
  for (const Isa isa : available_isas()) EXPECT_EQ(kernels_for<GridKernels>(isa).isa, isa);
  EXPECT_REFUSED(kernels_for<GridKernels>(is_available(Isa::neon) ? Isa::avx2 : Isa::neon), "this CPU cannot run");
}

}  // namespace doline
