#include "evolve/classic/classic_filter.hpp"

#include "evolve/classic/classic.hpp"
#include "evolve/options.hpp"
#include "tests/support/naive_game.hpp"

namespace doline {
namespace {

/// With no mutants tried, unless the options say so.
int filters_passed(const std::string& text, EvolutionOptions options = {.tries = 0}) {
  options = resolved(options);
  Stream random(1, Purpose::candidate, {});
  return ClassicFilter(classic_kind(), options).judge(parse_program(text), random).filters_passed;
}

const std::string all_calls = "classic\nsize r6 r7\nlook r5 r0 r0\n";
const std::string honest = all_calls + "mod r1 r0 r6\ndiv r2 r0 r6\ninc r1 1\ninc r2 1\ninc r0 1\nplace r1 r2\n";

}  // namespace

TEST(ClassicFilter, AnHonestProgramPassesAll) {
  EXPECT_EQ(filters_passed(honest, {.min_fill = 20, .tries = 0, .filter_trials = 5}), 3);
}

TEST(ClassicFilter, CallsMustBeRunNotJustBeThere) {
  EXPECT_EQ(filters_passed("classic\nset r0 1\nplace r0 r0\njmp 0\nsize r1 r2\nlook r3 r0 r0"), 0);
  EXPECT_EQ(filters_passed("classic\nsize r1 r2\njlt r2 r1 3\nlook r3 r1 r2\nplace r1 r2"), 0);
}

TEST(ClassicFilter, AnEndlessLoopEndsAndFails) {
  EXPECT_EQ(filters_passed("classic\njmp 0\nsize r0 r1\nlook r2 r0 r1\nplace r0 r1"), 0);
  EXPECT_EQ(filters_passed(all_calls + "place r0 r0\ninc r0 7\njmp 4"), 1);
}

TEST(ClassicFilter, RegistersLeftAtZeroFillACellOnlyFromOriginZero) {
  EXPECT_EQ(filters_passed(all_calls + "place r0 r0"), 1);
  EXPECT_EQ(filters_passed("classic origin=0\nsize r6 r7\nlook r5 r0 r0\nplace r0 r0"), 2);
}

TEST(ClassicFilter, OneCellPlacedAgainAndAgainCountsOnce) {
  EXPECT_EQ(filters_passed(all_calls + "place r6 r7", {.min_fill = 2, .tries = 0}), 2);
  EXPECT_EQ(run_alone(parse_program(all_calls + "place r6 r7"), {{5, 4}}, 20).filled, 1);
}

TEST(ClassicFilter, OverflowWrapsAndReachesNoCellByAccident) {
  // -32768 / -1 is -32768 again and its remainder 0, so this marks (1, 1) only if both are so.
  const std::string start = all_calls + "set r0 -32768\nset r1 -1\ndiv r2 r0 r1\nmod r3 r0 r1\n";
  EXPECT_EQ(filters_passed(start + "inc r2 -32767\ninc r3 1\nplace r2 r3"), 2);
  EXPECT_EQ(filters_passed(start + "set r3 1\nplace r2 r3\nplace r3 r2"), 1);
  EXPECT_EQ(filters_passed(all_calls + "set r0 257\nset r1 1\nplace r0 r1\nplace r1 r0\nset r0 6\nplace r0 r1"), 1);
}

TEST(ClassicFilter, PartFilledBoardsCatchAProgramThatNeedsAnEmptyOne) {
  const std::string fragile =
      all_calls + "mod r1 r0 r6\ndiv r2 r0 r6\ninc r1 1\ninc r2 1\ninc r0 1\nlook r3 r1 r2\njne r3 r4 8\nplace r1 r2";
  EXPECT_EQ(filters_passed(fragile), 3);
  EXPECT_LT(filters_passed(fragile, {.tries = 0, .filter_trials = 8}), 3);
}

TEST(ClassicFilter, MutationRaisesTheFill) {
  EXPECT_EQ(filters_passed(all_calls + "place r6 r7", {.tries = 100'000}), 3);
}

TEST(ClassicFilter, CuttingLoopsShortChangesNoVerdict) {
  Dice dice(1);
  for (int example = 0; example < 1500; ++example) {
    const Program program = naive::wild_program(Kind::classic, dice);
    Board board{{4, 3}};
    const Solo solo = run_alone(program, board, 99);
    naive::Classic machine;
    for (int turn = 0; turn < 12; ++turn) {
      if (const int cell = machine.turn(program, board, Mark::x); cell != no_cell) board[cell] = Mark::x;
    }
    ASSERT_EQ(solo.filled, board.count(Mark::x)) << to_string(program);
    ASSERT_EQ(solo.calls,
              machine.ran.contains(Op::size) && machine.ran.contains(Op::look) && machine.ran.contains(Op::place));
  }
}

}  // namespace doline
