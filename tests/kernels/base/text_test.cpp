#include "kernels/base/text.hpp"

#include "kernels/geometry.hpp"
#include "tests/support/testing.hpp"

namespace doline {

TEST(Text, APercentageIsExactlyItsDecimal) {
  for (int percent = 10; percent < 100; ++percent) {
    EXPECT_EQ(parse_share(std::to_string(percent) + "%"), parse_share("0." + std::to_string(percent)));
  }
  for (const char* bad : {"1.01", "-0.1", "nan", "inf", "101%", "", "0,4", "%"})
    EXPECT_REFUSED(parse_share(bad), "0 to 1");
}

TEST(Text, WholeNumbersMayHaveUnderscoresOrAnExponent) {
  EXPECT_EQ(parse_integer(" 1_000 ", 0, 1000), 1000);
  EXPECT_EQ(parse_integer("2.5e3", 0, 9999), 2500);
  for (const char* bad : {"1.5", "1e-1", "1e99", "10", "-1", "3x", ""})
    EXPECT_REFUSED(parse_integer(bad, 0, 9), "0 to 9");
}

TEST(Text, TimesHaveUnits) {
  EXPECT_EQ(parse_seconds("1h30m"), 5400);
  EXPECT_EQ(parse_seconds("0.5S"), 0.5);
  EXPECT_EQ(parse_seconds("2d"), 172800);
  EXPECT_EQ(parse_seconds("1-12:00:00"), 129600);
  EXPECT_EQ(parse_seconds("2-3"), 183600);
  EXPECT_EQ(parse_seconds("0-1:30"), 5400);
  EXPECT_EQ(parse_seconds("01:02:03"), 3723);
  EXPECT_EQ(parse_seconds("30:05"), 1805);
  EXPECT_EQ(parse_seconds("1e-3"), 0.001);
  for (const char* bad : {"1:2:3:4", "-1:00", "1-", "1::2", "1-2-3", "0s", "h", "1h30", "-1s", "5ms", ""})
    EXPECT_REFUSED(parse_seconds(bad), "length of time");
}

TEST(Text, LinesAreNumberedWhateverEndsThem) {
  Lines lines("a\r\n\n b \rc");
  std::vector<std::string> seen;
  for (std::string_view line; lines.next(line);) seen.push_back(std::string(line) + std::to_string(lines.number()));
  EXPECT_THAT(seen, ElementsAre("a1", "b3", "c4"));
}

TEST(Text, UsersWordsStayText) {
  EXPECT_EQ(shell_word("it's $(x)"), R"x('it'\''s $(x)')x");
  EXPECT_EQ(in_quotes("a\n\x1b"), R"('a\x0a\x1b')");
  EXPECT_EQ(in_quotes("2\u00d73 \U0001f987"), "'2\u00d73 \U0001f987'");
  EXPECT_EQ(in_quotes("\xe9 \xc2\x9b \xed\xa0\x80 \u200b"), R"('\xe9 \xc2\x9b \xed\xa0\x80 \u200b')");
  EXPECT_EQ(in_quotes(std::string(47, 'a') + "\u00e9\u00e9"), "'" + std::string(47, 'a') + "\u00e9...'");
}

TEST(Geometry, SizesAreCheckedBeforeTheyCanOverflow) {
  EXPECT_EQ(parse_extent("3X4"), (Extent{3, 4}));
  EXPECT_EQ(parse_extent("5"), (Extent{5, 5}));
  EXPECT_REFUSED(parse_extent("0x5"), "empty");
  EXPECT_REFUSED(parse_extent("4294967296"), "too large");
  for (const char* bad : {"", "x", "3x", "-3", "1x2x3", "99999999999999999999"})
    EXPECT_REFUSED(parse_extent(bad), "not a size");
}

}  // namespace doline
