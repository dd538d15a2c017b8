#include "evolve/rater/rater_filter.hpp"

#include "evolve/options.hpp"
#include "evolve/play/referee.hpp"
#include "evolve/rater/rater.hpp"
#include "tests/support/testing.hpp"

namespace doline {

TEST(RaterFilter, ARaterMustBeSwayedByTheMarks) {
  const EvolutionOptions options = resolved({.players = Kind::rater});
  const Referee referee(options.game, {});
  const auto rate = [&](const Player& player, const Board& board) { return referee.ratings(player, board, Mark::x); };
  const RaterFilter filter(rater_kind(), options, rate);
  const auto passed = [&](const char* text) { return filter.judge(parse_program(text)).filters_passed; };
  EXPECT_EQ(passed("rater\nlook r0 mine 1 0"), 3);
  EXPECT_EQ(passed("rater\nlook r1 mine 1 0\nset r0 3"), 0);
  EXPECT_EQ(passed("rater\nlook r0 mine 1 0\nsub r0 r0 r0"), 0);
  EXPECT_EQ(passed("rater\nlook r0 empty 0 0\nset r1 1\naddshift r0 r0 r1 1 0"), 0);
}

}  // namespace doline
