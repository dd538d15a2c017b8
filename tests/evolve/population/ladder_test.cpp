#include "evolve/population/ladder.hpp"

#include <fmt/format.h>

#include "evolve/evolve.hpp"
#include "evolve/population/gauge.hpp"
#include "evolve/population/playoff.hpp"
#include "kernels/base/interrupt.hpp"
#include "tests/support/evolutions.hpp"

namespace doline {

TEST(Gauge, IsOfTheChampionOfARunThatEndsThere) {
  for (const PlayerKind* kind : player_kinds()) {
    EvolutionOptions options = elaborate(kind->id);
    options.gauge_games = 60;
    std::vector<GenerationRecord> history;
    std::ignore = evolve(options, [&](const GenerationRecord& record) { history.push_back(record); });
    const Evolution whole = evolved(start_evolution(options));
    options.generations = 5;
    options.gauge_every = 1000;
    const Evolution shorter = evolved(start_evolution(options));
    EXPECT_EQ(history[4].vs_random, shorter.gauge.vs_random);
    EXPECT_EQ(history[4].vs_greedy, shorter.gauge.vs_greedy);
    EXPECT_EQ(whole.ladder.at(3).individual.player.policy().behaviour, shorter.best_player().policy().behaviour);
  }
}

TEST(Gauge, TakesUnderATenthOfTheGamesOfAnyLongerRun) {
  for (const PlayerKind* kind : player_kinds()) {
    for (const std::int64_t side : {5, 8, 64}) {
      EvolutionOptions options = kind->defaults();
      options.game.board = {side, side};
      options = resolved(options);
      std::int64_t games = 0;
      for (std::int64_t generation = 1; generation < 100'000; ++generation) {
        if (is_gauged(options, generation))
          games += playoff_games(options, generation) + 2 * gauge_games(options, generation);
        const std::int64_t matches = generation * options.games_per_generation();
        if (matches < 2'000'000 && side < 64) continue;  // The first gauges take only a moment there.
        ASSERT_LT(games, matches / 10) << kind->name << ' ' << side << ' ' << generation;
      }
      EXPECT_GT(games, 0);
    }
  }
}

TEST(Gauge, AnInterruptedOneLeavesTheStateAsItWas) {
  const Evolution expected = evolved(start_evolution(elaborate(Kind::rater)));
  Evolution state = start_evolution(elaborate(Kind::rater));
  Evolver evolver(state, {});
  int interruptions = 0;
  for (int patience = 0; !state.finished();) {
    int asked = 0;
    const Context context{.cancelled = [&] { return ++asked > patience; }};
    try {
      const Interruptible scope(context);
      evolver.advance(context);
      patience = 0;
    } catch (const Interrupted&) {
      ++interruptions;
      patience = 2 * patience + 1;
    }
  }
  EXPECT_GT(interruptions, 12);
  EXPECT_EQ(state.digest(), expected.digest());
  EXPECT_EQ(state.ladder.size(), expected.ladder.size());
  EXPECT_EQ(state.past_champions.size(), expected.past_champions.size());
}

TEST(Ladder, KeepsItsEndsAndASpreadBetween) {
  const Evolution state = evolved(start_evolution({.population = 2,
                                                   .generations = 300,
                                                   .min_fill = 1,
                                                   .rounds = 1,
                                                   .mutation = {},
                                                   .gauge_every = 1,
                                                   .gauge_games = 2,
                                                   .playoff = Playoff::round_robin}));
  ASSERT_EQ(state.ladder.size(), kind_of(state.options.players).most_rungs);
  EXPECT_EQ(state.ladder.front().generation, 1);
  EXPECT_EQ(state.ladder.back().generation, 300);
  for (std::size_t i = 1; i < kind_of(state.options.players).most_rungs; ++i)
    EXPECT_LE(state.ladder[i].generation, 3 * state.ladder[i - 1].generation);
}

TEST(Ladder, ARunImprovesOnlyIfItBeatsItsRecentPastAndHasNotFallenBack) {
  const auto trend = [](const std::vector<const char*>& names, std::int64_t span) {
    Evolution state = start_evolution({.players = Kind::rater, .game = {{8, 8}}});
    for (const char* name : names) {
      const Player player = Player::shipped(name).value_or(Player());
      state.ladder.push_back({10 * (std::ssize(state.ladder) + 1), {player}});
    }
    const auto found = trend_of(state, span, Referee(state.options.game, {}), {});
    return found ? fmt::format("{} {}", found->improving, found->earlier) : "unknown";
  };
  EXPECT_EQ(trend({"random", "rater-13"}, 10), "true 10");
  EXPECT_EQ(trend({"random", "rater-13"}, 11), "unknown");
  EXPECT_EQ(trend({"random", "rater-13", "rater-13"}, 10), "false 20");
  EXPECT_EQ(trend({"random", "rater-13", "rater-13"}, 20), "true 10");
  EXPECT_EQ(trend({"champion-8x8", "random", "rater-13"}, 10), "false 10");
}

}  // namespace doline
