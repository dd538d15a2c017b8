#include "tests/support/evolutions.hpp"

namespace doline {

TEST(Playoff, FindsTheBestWhateverTheScores) {
  const Program idle = parse_program("classic\njmp 0");
  EXPECT_EQ(evolved(start_evolution({.rules = {}, .population = 3, .generations = 0, .mutation = {}},
                                    {idle, scanner(), idle}))
                .best_player()
                .program(),
            scanner());
}

TEST(Playoff, TheLeaderOfAnyIslandCanWin) {
  constexpr int islands = 400;
  for (const std::size_t home : {0U, 96U, 250U, 399U}) {
    std::vector<Program> programs(2 * islands);
    for (std::size_t i = 0; i < programs.size(); ++i)
      programs[i] = parse_program("classic\nset r0 " + std::to_string(i));
    programs[home] = scanner();
    const Evolution start = start_evolution(
        {.game = {.opening = 0}, .rules = {}, .population = 2, .generations = 0, .mutation = {}, .islands = islands},
        programs);
    EXPECT_EQ(evolved(start).best_player().program(), programs[home]) << home;
  }
}

TEST(Playoff, AncestorsJudgeAllEntrantsAlike) {
  // The leader makes one mark, and only draws with the idle ancestor.
  const Program idle = parse_program("classic\njmp 0");
  Evolution state = start_evolution(
      {.game = {.opening = 0}, .rules = {}, .population = 2, .generations = 1, .mutation = {}, .slip = 0},
      {parse_program("classic\nset r0 1\nplace r0 r0"), scanner()});
  state.generation = 1;
  state.past_champions.push_back({1, {Player(idle)}});
  EXPECT_EQ(evolved(state).best_player().program(), scanner());
}

}  // namespace doline
