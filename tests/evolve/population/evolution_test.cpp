#include "evolve/population/evolution.hpp"

#include <fmt/format.h>

#include "evolve/evolve.hpp"
#include "evolve/population/screen.hpp"
#include "tests/support/evolutions.hpp"

namespace doline {

TEST(Evolution, TheHistoryCountsDistinctProgramsAndLineages) {
  const Program idle = parse_program("classic\njmp 0");
  std::vector<Program> programs(3000, idle);
  programs[2500] = scanner();
  Evolution state =
      start_evolution({.rules = {}, .population = 3000, .rounds = 1, .replace = 0, .gauge_games = 0}, programs);
  const GenerationRecord record = Evolver(state, {}).advance({}).at(0);
  EXPECT_EQ(record.distinct_programs, 2);
  EXPECT_EQ(record.lineages, 3000);
  EXPECT_EQ(record.max_length, 7);
}

TEST(Evolution, ALengthPenaltyDecidesBetweenEquals) {
  const Program longer = parse_program("classic\nset r0 0\njmp 0");
  const Program shorter = parse_program("classic\njmp 0");
  for (Seed seed = 0; seed < 8; ++seed) {
    const EvolutionOptions options{.rules = {},
                                   .population = 3,
                                   .generations = 1,
                                   .replace = 0,
                                   .mutation = {},
                                   .length_penalty = 1,
                                   .seed = seed};
    EXPECT_EQ(evolved(start_evolution(options, {longer, shorter, longer})).islands[0].members[0].player.program(),
              shorter);
  }
}

TEST(Evolution, TheScreenPassesOverMutantsThatPlayAlikeOrQuiteOtherwise) {
  const Referee referee({{8, 8}}, {});
  const Player parent = Player::shipped("rater-19").value();
  const auto changed = [&](const char* more) { return Player(parse_program(to_string(parent) + more)); };
  const Player alike = changed("max r0 r0 r0");
  const Player opposite = changed("set r1 0\nsub r0 r1 r0");
  const Player slightly = changed("look r1 mine 2 1\nadd r0 r0 r1");
  const Screen screen(referee, {&parent, &parent, 1});
  const auto picked = [&](const Player& from, std::vector<Player> mutants) {
    return screen.pick(from, 3, [&, next = 0U]() mutable { return mutants.at(next++); }).program();
  };
  EXPECT_EQ(picked(parent, {alike, opposite, slightly}), slightly.program());
  EXPECT_EQ(picked(parent, {parent, alike, alike, opposite}), opposite.program());
  EXPECT_EQ(picked(alike, {opposite, parent}), parent.program());
}

TEST(Evolution, ResultsOfBothKindsArePinned) {
  EvolutionOptions plain = plain_scheme();
  plain.population = 24;
  plain.generations = 40;
  plain.min_fill = 4;
  plain.seed = 1;
  EXPECT_EQ(evolve(plain).digest, "65c0f79ef14296da");
  EvolutionOptions raters = defaults_for(Kind::rater);
  raters.game.board = {7, 7};
  raters.islands = 2;
  raters.generations = 6;
  raters.migrate_every = 2;
  raters.gauge_games = 0;
  const Evolved result = evolve(raters);
  EXPECT_EQ(result.digest, "e324a12f54db3909");
  EXPECT_EQ(fingerprint(result.champion), 5347389674220800651U);
}

TEST(Evolution, ScoresGainTheLeadAndChildrenOverwriteTheWorst) {
  // Against a program that never moves, the scanner fills the board: 13 lines a game.
  const std::vector<Program> programs{parse_program("classic\njmp 0"), scanner()};
  EvolutionOptions options{.game = {.opening = 0},
                           .rules = {},
                           .population = 2,
                           .generations = 1,
                           .rounds = 3,
                           .score_decay = 0,
                           .inherit_penalty = 5,
                           .mutation = {},
                           .slip = 0,
                           .tournament = Tournament::paired};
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
                                 .rules = {},
                                 .population = 3,
                                 .generations = 1,
                                 .rounds = 0,
                                 .sharing = true,
                                 .spar_games = 2,
                                 .replace = 0,
                                 .tournament = Tournament::paired};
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

TEST(Evolution, GoesOnOnlyByASchemeThatThisVersionKnows) {
  Evolution state = start_evolution({});
  EXPECT_EQ(state.scheme, evolution_scheme);
  state.scheme = oldest_evolution_scheme - 1;
  EXPECT_REFUSED(Evolver(state, {}), "version 0 of the evolution scheme");
}

TEST(Evolution, IslandsThatRunAheadGiveTheSameStateAndHistory) {
  for (const PlayerKind* kind : player_kinds()) {
    const auto course = [&](std::int64_t stretch) {
      EvolutionOptions options = elaborate(kind->id);
      options.gauge_every = 7;
      Evolution state = start_evolution(options);
      std::string text;
      std::size_t longest = 0;
      for (Evolver evolver(state, {}); !state.finished();) {
        const std::vector<GenerationRecord> records = evolver.advance({}, stretch);
        longest = std::max(longest, records.size());
        for (const GenerationRecord& r : records) {
          text += fmt::format("{} {} {} {} {} {} {} {} {}\n", r.generation, r.matches, r.draw_share, r.pass_share,
                              r.distinct_programs, r.lineages, r.mean_length, r.best_score, r.vs_random);
        }
      }
      EXPECT_EQ(longest, std::min<std::size_t>(static_cast<std::size_t>(stretch), 4));
      for (const PastChampion& past : state.past_champions) text += std::to_string(past.individual.id) + ' ';
      return text + state.digest() + to_string(state.best_player());
    };
    const std::string expected = course(1);
    for (const std::int64_t stretch : {2, 100}) with_threads(3, [&] { EXPECT_EQ(course(stretch), expected); });
  }
}

}  // namespace doline
