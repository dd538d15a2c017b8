#include "settings/types.hpp"

#include <cmath>

#include "kernels/base/refuse.hpp"
#include "kernels/geometry.hpp"
#include "tests/support/testing.hpp"

namespace doline {
namespace {

struct Knobs {
  int fuel = 0;
  double rate = 0.5;
  Edge edge = Edge::wall;
  int depth = 3;

  Settings settings() {
    return {integer_setting("fuel", fuel, {"auto", 0}, 2, 9, ""), share_setting("top_rate", rate, "", 0.9),
            choice_setting("edge", edge, {"wall", "open", "wrap"}, ""),
            integer_setting("depth", depth, 1, 5, "").formerly(std::int64_t{1})};
  }
};

}  // namespace

TEST(Setting, AFieldThatWasSetDirectlyIsCheckedAsItIs) {
  const auto verdict = [](Knobs knobs) { return refusal([&] { check_ranges(knobs.settings()); }); };
  EXPECT_EQ(verdict({}), "(accepted)");
  EXPECT_EQ(verdict({.fuel = 1}), "fuel: '1' is not a whole number from 2 to 9");
  EXPECT_EQ(verdict({.rate = 0.95}), "top_rate: '0.95' is more than 0.9");
  EXPECT_THAT(verdict({.rate = std::nan("")}), HasSubstr("top_rate: 'nan' is not a fraction"));
  EXPECT_THAT(verdict({.edge = static_cast<Edge>(3)}), HasSubstr("edge: '3'"));
}

TEST(Setting, WhatIsStoredIsRestored) {
  Knobs own{4, 0.1, Edge::wrap, 5};
  Knobs again;
  restore(again.settings(), store(own.settings()));
  EXPECT_EQ(store(again.settings()),
            (Record{{"fuel", std::int64_t{4}}, {"top_rate", 0.1}, {"edge", "wrap"}, {"depth", std::int64_t{5}}}));
}

TEST(Setting, ARunFromBeforeASettingHasItsFormerValueOrElseItsDefault) {
  Knobs restored;
  restore(restored.settings(), {{"fuel", "7"}});
  EXPECT_EQ(std::tuple(restored.fuel, restored.rate, restored.depth), std::tuple(7, 0.5, 1));
  Knobs changed;
  set_from(changed.settings(), {{"fuel", "7"}});
  EXPECT_EQ(changed.depth, 3);
}

TEST(Refusal, EachFrontEndSpellsItsSettingsAndLeavesAUsersTextAlone) {
  try {
    blame(named("max_games"), [] { refuse("{} needs `min_fill={}`", "`a_file`", 3); });
    FAIL();
  } catch (const InputError& error) {
    const Spelling shouted = [](std::string_view name, std::string_view value) {
      return fmt::format("<{}|{}>", name, value);
    };
    EXPECT_STREQ(error.what(), "max_games: `a_file` needs min_fill=3");
    EXPECT_EQ(spelled(error.marked(), shouted), "<max_games|>: `a_file` needs <min_fill|3>");
  }
}

}  // namespace doline
