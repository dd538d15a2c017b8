#include "evolve/evolution.hpp"

#include "io/evolution_file.hpp"
#include "tests/support/naive_game.hpp"

namespace doline {
namespace {

Evolution evolved(Evolution state, const Context& context = {}) {
  for (Evolver evolver(state, context.isa); !state.finished();) evolver.advance(context);
  return state;
}

/// With everything switched on.
EvolutionOptions elaborate(Kind players) {
  return {.players = players,
          .population = 11,
          .generations = 12,
          .min_fill = 3,
          .rounds = 2,
          .score_decay = 0.1,
          .sharing = players == Kind::rater,
          .hall_games = 2,
          .hall_size = 3,
          .hall_every = 2,
          .spar_games = 2,
          .crossover = 0.5,
          .islands = 3,
          .migrate_every = 4,
          .gauge_games = 4,
          .seed = 5};
}

/// Fills the board in reading order.
Program scanner() {
  return parse_program("classic\nsize r6 r7\nmod r1 r0 r6\ndiv r2 r0 r6\ninc r1 1\ninc r2 1\ninc r0 1\nplace r1 r2");
}

}  // namespace

TEST(Evolution, IsTheSameAtAnyThreadCountAndInstructionSet) {
  for (const Kind kind : {Kind::classic, Kind::rater}) {
    const Evolution expected = evolved(start_evolution(elaborate(kind)));
    EXPECT_EQ(expected.matches, 12 * 3 * (2 * 10 + 11 * 4));
    for (int threads = 1; const Isa isa : available_isas()) {
      with_threads(std::exchange(threads, 2 * threads + 1), [&] {
        const Evolution state = evolved(start_evolution(elaborate(kind)), {.isa = isa});
        EXPECT_EQ(state.digest(), expected.digest());
        EXPECT_EQ(state.filters, expected.filters);
        EXPECT_EQ(state.best_program(), expected.best_program());
      });
    }
  }
}

TEST(Evolution, ACheckpointIsTheWholeState) {
  const ScratchFolder folder;
  for (const Kind kind : {Kind::classic, Kind::rater}) {
    EvolutionOptions options = elaborate(kind);
    options.game.arena = BitGrid({5, 4});
    options.game.arena.set({4, 1}, true);
    Evolution state = start_evolution(options, {}, Player(scanner()));
    const Evolution expected = evolved(state);
    while (!state.finished()) {
      Evolver(state, best_isa()).advance({});
      write_evolution(folder / "state.h5", state, {}, {});
      state = read_evolution(Hdf5Reader(folder / "state.h5"));
    }
    EXPECT_EQ(state.digest(), expected.digest());
    EXPECT_EQ(state.best_program(), expected.best_program());
  }
}

TEST(Evolution, ScoresGainTheLeadAndChildrenOverwriteTheWorst) {
  // Against a program that never moves, the scanner fills the board: 13 lines a game.
  const std::vector<Program> programs{parse_program("classic\njmp 0"), scanner()};
  EvolutionOptions options{
      .game = {.opening = 0}, .population = 2, .generations = 1, .rounds = 3, .inherit_penalty = 5};
  for (const auto& [reward, gain] : {std::pair(Reward::margin, 3 * 2 * 13), {Reward::win, 3 * 2}}) {
    options.reward = reward;
    const auto members = evolved(start_evolution(options, programs)).islands[0].members;
    EXPECT_EQ(members[0].player.program(), scanner());
    EXPECT_EQ(members[0].score, gain);
    EXPECT_EQ(members[1].score, gain - 5);
    EXPECT_EQ(members[1].parent, members[0].id);
    EXPECT_EQ(members[1].founder, 1);
  }
  options.replace = 0;
  options.generations = 4;
  EXPECT_EQ(evolved(start_evolution(options, programs)).islands[0].members[1].score, -24);
  options.scores = Scores::fresh;
  EXPECT_EQ(evolved(start_evolution(options, programs)).islands[0].members[1].score, -6);
}

TEST(Evolution, SharingSplitsAnOpponentsPurseAmongItsConquerors) {
  const Program idle = parse_program("classic\njmp 0");
  const EvolutionOptions options{.game = {.opening = 0},
                                 .population = 3,
                                 .generations = 1,
                                 .rounds = 0,
                                 .sharing = true,
                                 .spar_games = 2,
                                 .replace = 0};
  const auto members = evolved(start_evolution(options, {idle, scanner(), scanner()}, Player(idle))).islands[0].members;
  EXPECT_EQ(members[0].score, 6000 * 4 / 10);  // Two wins, of four wins and two draws in all.
  EXPECT_EQ(members[2].score, 6000 * 2 / 10);
}

TEST(Evolution, IslandsMixOnlyByMigration) {
  EvolutionOptions options = elaborate(Kind::rater);
  const auto immigrants = [&] {
    const Evolution state = evolved(start_evolution(options));
    return std::ranges::count_if(state.islands[0].members,
                                 [](const Individual& member) { return member.founder % 3 != 0; });
  };
  EXPECT_GT(immigrants(), 0);
  options.migrants = 0;
  EXPECT_EQ(immigrants(), 0);
}

TEST(Evolution, GaugesNeverTouchSelection) {
  EvolutionOptions options = elaborate(Kind::classic);
  options.gauge_games = 0;
  EXPECT_EQ(evolved(start_evolution(options)).digest(), evolved(start_evolution(elaborate(Kind::classic))).digest());
}

TEST(Evolution, PastChampionsAreThinnedEvenly) {
  const Evolution state =
      evolved(start_evolution({.population = 2, .generations = 1500, .min_fill = 1, .rounds = 1, .gauge_games = 0}));
  ASSERT_EQ(state.past_champions.size(), 1500U / 8);
  for (std::int64_t i = 0; const PastChampion& past : state.past_champions) EXPECT_EQ(past.generation, 8 * ++i);
}

TEST(Evolution, ThePlayOffFindsTheBestWhateverTheScores) {
  const Program idle = parse_program("classic\njmp 0");
  EXPECT_EQ(evolved(start_evolution({.population = 3, .generations = 0}, {idle, scanner(), idle})).best_program(),
            scanner());
}

}  // namespace doline
