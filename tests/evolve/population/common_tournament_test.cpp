#include "evolve/population/common_tournament.hpp"

#include "evolve/options.hpp"
#include "tests/support/evolutions.hpp"

namespace doline {
namespace {

/// The scores after one tournament, and its games.
std::pair<std::vector<std::int64_t>, std::int64_t> raced(const std::vector<Player>& players, EvolutionOptions options) {
  options.population = static_cast<int>(players.size());
  options.length_penalty = 0;
  options = resolved(options);
  Island island;
  for (const Player& player : players) island.members.push_back({player});
  const Activity activity = hold_common_tournament({{&island, 1}}, options, 1, Player(), Referee(options.game, {}), {});
  EXPECT_EQ(activity.games, options.games_per_generation());
  std::vector<std::int64_t> scores;
  scores.reserve(players.size());
  for (const Individual& member : island.members) scores.push_back(member.score);
  return {scores, activity.games};
}

}  // namespace

TEST(CommonTournament, GivesEqualPlayersEqualScoresThoughTheyMoveAtRandom) {
  const Player greedy = Player::built_in("greedy", Game()).value();
  for (const bool sharing : {false, true}) {
    const auto [scores, games] =
        raced({Player(), greedy, Player(), greedy}, {.sharing = sharing, .spar_games = 4, .race = 0});
    EXPECT_EQ(games, 4 * (32 + 4));
    EXPECT_EQ(scores[0], scores[2]);
    EXPECT_EQ(scores[1], scores[3]);
    EXPECT_GT(scores[1], scores[0]);
  }
}

TEST(CommonTournament, GivesTheBetterHalfTwiceTheGamesAndKeepsTheRestBehindIt) {
  std::vector<Player> players(8);
  players[5] = players[6] = Player::built_in("greedy", Game()).value();
  const auto [scores, games] = raced(players, {.race = 2});
  EXPECT_EQ(games, 8 * 32 + 4 * 64 + 2 * 128);
  EXPECT_EQ(scores[5], scores[6]);
  for (const std::size_t other : {0U, 1U, 2U, 3U, 4U, 7U}) EXPECT_LT(scores[other], scores[5]);
}

}  // namespace doline
