#include "evolve/program.hpp"

#include "tests/support/naive_game.hpp"

namespace doline {

TEST(Program, SurvivesItsText) {
  Dice dice(1);
  for (int example = 0; example < 500; ++example) {
    const Program program = naive::wild_program(dice.pick({Kind::classic, Kind::rater}), dice);
    ASSERT_EQ(parse_program(to_string(program)), program);
  }
}

TEST(Program, IsReadAsPeopleWriteIt) {
  EXPECT_EQ(
      to_string(parse_program("# mine\r\n\r\nCLASSIC Origin = 0\tsight=OWNER\r\n\tSet R1, +3 # three\r\n\r\njmp 0")),
      "classic origin=0 sight=owner\nset r1 3\njmp 0\n");
}

TEST(Program, KeepsItsGameInItsFirstLine) {
  const std::string text = "classic origin=0 board=3x2 line=2 gravity=true win=first arena=001/100\njmp 0\n";
  const Game game = parse_program(text).game.value();
  EXPECT_EQ(to_string(game), "3x2, lines of 2, gravity, first line wins");
  EXPECT_TRUE(game.arena.wall({2, 0}) && game.arena.wall({0, 1}) && !game.arena.wall({0, 0}));
  EXPECT_EQ(to_string(without_dead_code(parse_program(text))), text);
  EXPECT_FALSE(parse_program("classic origin=0\njmp 0").game.has_value());
}

TEST(Program, AMistakeGetsItsLineAndCause) {
  EXPECT_REFUSED(parse_program("set r0 1"), "line 1: a program starts with its kind");
  EXPECT_REFUSED(parse_program("classic"), "no instruction");
  EXPECT_REFUSED(parse_program("classic origin=2\njmp 0"), "line 1: origin");
  EXPECT_REFUSED(parse_program("classic\n\n# c\nset r8 1"), "line 4: 'r8' is not a register");
  EXPECT_REFUSED(parse_program("classic\nset r0 32768"), "line 2: the constant");
  EXPECT_REFUSED(parse_program("classic\njmp 1"), "line 2: the jump's target");
  EXPECT_REFUSED(parse_program("classic\nadd r0 r1"), "add takes 3 operands");
  EXPECT_REFUSED(parse_program("rater\njmp 0"), "'jmp' is not a rater instruction");
  EXPECT_REFUSED(parse_program("rater\nset r0 128"), "-128 to 127");
  EXPECT_REFUSED(parse_program("rater\nlook r0 mine 8 0"), "the offset");
  EXPECT_REFUSED(Player({Kind::classic, {{Op::jmp, 0, 0, 0, 5}}}), "out of range");
}

}  // namespace doline
