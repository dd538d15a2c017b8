// These results can never change, on any machine.
#include "cave/cave.hpp"
#include "cave/sweep/block.hpp"
#include "kernels/grid/digest.hpp"
#include "tests/support/ranks.hpp"
#include "tests/support/testing.hpp"

namespace doline {

TEST(Pinned, CavesKeepTheirDigests) {
  for (const Isa isa : available_isas()) {
    const auto digest = [&](const Recipe& recipe) { return digest_of(make_cave(recipe, {.isa = isa}), isa); };
    EXPECT_EQ(digest({.seed = 1}), "7cc767174483b10c");
    EXPECT_EQ(digest({.size = {700, 300}, .stages = {{life, 100}}, .edge = Edge::wrap, .seed = 2}), "719f7afb87722c56");
    EXPECT_EQ(digest({.stages = {parse_stage("4,4 x4 sparse=2"), parse_stage("B36/S125 x3")}, .window = Point{-70, 9}}),
              "6c184cfc3f42518d");
  }
}

TEST(Pinned, ASweepKeepsItsDigestOnAnyNumberOfRanks) {
  const SweepPlan plan({.fill = {"0.3:0.8:0.1"}, .size = {"50x40"}, .samples = 5, .measure = true, .seed = 1});
  for (const int size : {1, 3}) {
    on_ranks(size, [&](const Communicator& communicator) {
      const Block block(plan, {0, plan.caves()});
      Yields yields = block.run({0, block.tasks()}, {}, communicator);
      pool(yields, communicator);
      std::vector<std::int64_t> results(static_cast<std::size_t>(plan.caves() * block.row_width()));
      block.add_yields({0, block.tasks()}, yields, results);
      Digest digest;
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (i % plan.layout.first_observed < plan.layout.counts) digest.add(results[i]);
      }
      EXPECT_EQ(digest.text(), "800cf5fb6dcf5e9e");
    });
  }
}

}  // namespace doline
