#include <fmt/format.h>

#include "io/grid/formats.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

std::string rule_of_pattern(const std::string& text) { return to_text(lookup(parse_pattern(text).facts, "rule")); }

}  // namespace

TEST(Pattern, ARuleIsReadWhereverItsFormatPutsIt) {
  for (const char* text : {"#r B36S23\nx = 1, y = 1\no!", "#r23/36\no!", "#R 23/36\nx = 1, y = 1\no!", "#R 23/36\n*",
                           "#U 23/36\n#A\n0 0", "#MCell\n#GOLLY B36/S23\n#RULE 1,0,0\n#L A"})
    EXPECT_EQ(rule_of_pattern(text), "B36/S23") << text;
  EXPECT_EQ(rule_of_pattern("#R -22 -57\nx = 1, y = 1\no!"), "B3/S23");
  EXPECT_REFUSED(parse_pattern("#r WireWorld\no!"), "line 1: 'WireWorld' is not a rule");
}

TEST(Pattern, XlifesListsHaveTheirOffsets) {
  EXPECT_TRUE(parse_pattern("#C for $1\n#R 2 0\n0 0\n#A\n0 0\n#R\n0 1").grid == naive::grid_of({"#.#", "#.."}));
  EXPECT_REFUSED(parse_pattern("#R\n0 0\n#I glider 4 4"), "line 3: #I includes");
}

TEST(Pattern, EveryAgeIsAliveInMcell) {
  EXPECT_TRUE(parse_pattern("#MCell\n#RULE 23/3\n#L B.2aCX").grid == naive::grid_of({"#.###"}));
  EXPECT_TRUE(parse_pattern("#MCell\n#GOLLY LifeHistory\n#L ABC").grid == naive::grid_of({"#.#"}));
}

TEST(Pattern, ASecondStateInRleIsNotTakenForFloor) {
  for (const char* text : {"x=2,y=1\nAB!", "x=2,y=1\nBA!"}) EXPECT_REFUSED(parse_pattern(text), "in state 2");
}

TEST(Pattern, AMacrocellsRepeatedNodesAreAllPainted) {
  Dice dice(3);
  for (int example = 0; example < 20; ++example) {
    // Two nodes of each level, each made of those below at random, and drawn in full beside the text.
    std::string text = "[M2]\n*$.*$\n$$$$$$..*$.......*$\n";
    std::vector<BitGrid> nodes(2, BitGrid({8, 8}));
    for (const Point cell : {Point{0, 0}, Point{1, 1}}) nodes[0].set(cell, true);
    for (const Point cell : {Point{2, 6}, Point{7, 7}}) nodes[1].set(cell, true);
    for (int level = 4; level <= 8; ++level) {
      const std::int64_t half = std::int64_t{1} << (level - 1);
      const std::int64_t first_below = std::ssize(nodes) - 2;
      for (int twin = 0; twin < 2; ++twin) {
        BitGrid node({2 * half, 2 * half});
        text += std::to_string(level);
        for (int quarter = 0; quarter < 4; ++quarter) {
          // The corners keep their walls, so that the pattern fills its square.
          const std::int64_t choice = quarter == 0 ? 0 : quarter == 3 ? 1 : dice.between(-1, 1);
          text += fmt::format(" {}", choice < 0 ? 0 : first_below + choice + 1);
          if (choice < 0) continue;
          node.paste(nodes[static_cast<std::size_t>(first_below + choice)], {{}, {half, half}},
                     {quarter % 2 * half, quarter / 2 * half});
        }
        text += '\n';
        nodes.push_back(std::move(node));
      }
    }
    ASSERT_TRUE(parse_pattern(text).grid == nodes.back()) << text;
  }
}

}  // namespace doline
