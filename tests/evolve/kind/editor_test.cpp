#include <algorithm>

#include "evolve/play/kinds.hpp"
#include "evolve/program.hpp"
#include "tests/support/testing.hpp"

namespace doline {

TEST(Editor, InsertingOrDeletingKeepsAJumpOnItsInstruction) {
  const Program parent = parse_program("classic\nset r0 100\njeq r7 r7 3\nset r0 101\nset r0 102\nset r0 103");
  int seen = 0;
  for (int i = 0; i < 300; ++i) {
    Stream random(1, Purpose::breeding, {i});
    Program child = parent;
    program_kind_of(child.kind).mutate(child, {.rate = 0}, random);
    const auto jump = std::ranges::find(child.code, 7, &Instruction::a);
    if (child.code.size() == 5 || jump == child.code.end() || std::ranges::count(child.code, parent.code[3]) == 0)
      continue;
    EXPECT_EQ(child.code.at(static_cast<std::size_t>(jump->k)), parent.code[3]);
    ++seen;
  }
  EXPECT_GT(seen, 50);
}

}  // namespace doline
