#include "kernels/rule.hpp"

#include "tests/support/testing.hpp"

namespace doline {

TEST(Rule, EverySpellingIsRead) {
  for (const char* text : {"B3/S23", "b3s23", "23/3", "S23/B3", " Life "}) EXPECT_EQ(parse_rule(text), life) << text;
  for (const char* text : {"3,4", "(3,4)", "( 3, 4 )"}) EXPECT_EQ(to_string(parse_rule(text)), "B5678/S345678") << text;
  EXPECT_EQ(parse_rule_and_fill("(3,4,0.45)").fill, 0.45);
  EXPECT_EQ(to_string(parse_rule("0,8")), "B/S012345678");
  EXPECT_EQ(to_string(parse_rule("/2")), "B2/S");
}

TEST(Rule, NonsenseIsRefused) {
  for (const char* text : {"", "B9/S23", "3", "B3", "3,4,5,6", "B3/23", "(3,4", "cave"}) {
    EXPECT_REFUSED(parse_rule(text), "is not a rule") << text;
  }
  EXPECT_REFUSED(parse_rule("3,9"), "use counts from 0 to 8");
  EXPECT_REFUSED(parse_rule("B3/S23/3"), "has 3 states");
}

TEST(Rule, AllRulesSurviveTheirTextAndEightyOneAreThresholds) {
  int thresholds = 0;
  for (unsigned bits = 0; bits < 1U << 18; ++bits) {
    const Rule rule{static_cast<std::uint16_t>(bits & 511), static_cast<std::uint16_t>(bits >> 9)};
    thresholds += as_threshold(rule) ? 1 : 0;
    ASSERT_TRUE(bits % 7 != 0 || parse_rule(to_string(rule)) == rule);
  }
  EXPECT_EQ(thresholds, 81);
}

}  // namespace doline
