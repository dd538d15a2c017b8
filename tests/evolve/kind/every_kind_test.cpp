// What every row of the table of kinds must do. A new row is tested here without being named.
#include <set>

#include "evolve/play/matches.hpp"
#include "evolve/play/trace.hpp"
#include "evolve/population/evolution_settings.hpp"
#include "settings/types.hpp"
#include "tests/support/evolutions.hpp"
#include "tests/support/ranks.hpp"

namespace doline {

class EveryKind : public testing::TestWithParam<std::size_t> {
 protected:
  static const PlayerKind& kind() { return *player_kinds()[GetParam()]; }

  /// Players that have passed the filters.
  [[nodiscard]] static std::vector<Player> founders(const EvolutionOptions& options, std::int64_t count) {
    const Referee referee(options.game, {});
    const Founding founding(options, referee);
    std::vector<Player> players;
    for (FilterCounts counts; std::ssize(players) < count;)
      std::ranges::copy(founding.next_batch(counts, count - std::ssize(players)), std::back_inserter(players));
    return players;
  }

  /// Founders, each followed by a line of descendants, who have had a training game if they learn.
  [[nodiscard]] static std::vector<Player> family(const EvolutionOptions& options, int descendants) {
    const std::vector<Player> first = founders(options, 4);
    std::vector<Player> players;
    const Referee referee(options.game, {});
    EvolutionOptions one_game = options;
    one_game.lessons = 1;
    Stream random(1, Purpose::breeding, {});
    for (const Player& founder : first) {
      players.push_back(founder);
      for (int i = 0; i < descendants; ++i) {
        const Policy* donor = i % 3 == 0 ? &first[random.below(4U)].policy() : nullptr;
        const Player child = kind().child_of(players.back().policy(), donor, options, random).policy;
        players.push_back(trained(child, one_game, referee, random.bits()));
      }
    }
    return players;
  }

  const EvolutionOptions options_ = resolved(elaborate(kind().id));
};

namespace {

/// All that a match against `greedy` shows of a player's moves.
auto play_of(const Player& player, const Game& game = {}, Isa isa = best_isa()) {
  const MatchResult result = play_match(game, player, *Player::built_in("greedy", game), 20, 1, {.isa = isa});
  return std::tuple(result.points, result.passes, result.pairs);
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Kinds, EveryKind, testing::Range<std::size_t>(0, player_kinds().size()),
                         [](const auto& row) { return std::string(player_kinds()[row.param]->name); });

TEST_P(EveryKind, IsChosenByItsNameWhichBringsItsDefaults) {
  EXPECT_EQ(&kind_of(kind().id), &kind());
  EvolutionOptions chosen;
  set_from(settings_of(chosen), {{"players", std::string(kind().name)}});
  EvolutionOptions defaults = defaults_for(kind().id);
  EXPECT_EQ(store(settings_of(chosen)), store(settings_of(defaults)));
  EXPECT_EQ(resolved(defaults).players, kind().id);
}

TEST_P(EveryKind, MakesFoundersThatDifferAndThatMove) {
  std::set<std::uint64_t> fingerprints;
  for (const Player& founder : founders(options_, 12)) {
    fingerprints.insert(founder.policy().fingerprint);
    EXPECT_LT(play_match({.opening = 0}, founder, Player(), 20, 1).passes[0], 20 * 20);
  }
  EXPECT_EQ(fingerprints.size(), 12U);
}

TEST_P(EveryKind, HasChildrenThatDifferAndSuitTheRunWhateverItsLimit) {
  for (const int most : {6, 7, 20}) {
    EvolutionOptions options = options_;
    options.mutation.max_length = most;
    options.mutation.kind = Mutations::point;  // scan_test.cpp has the same test of structured ones.
    options.min_fill = 1;
    std::set<std::uint64_t> fingerprints;
    for (const Player& player : family(options, 300)) {
      ASSERT_EQ(refusal([&] { kind().require_suited(player.policy(), options); }), "(accepted)");
      ASSERT_LE(std::ssize(player.program().code), most);
      fingerprints.insert(player.policy().fingerprint);
    }
    EXPECT_GT(fingerprints.size(), 1000U);
  }
}

TEST_P(EveryKind, SurvivesItsTextAndItsGenome) {
  for (const Player& player : family(options_, 100)) {
    const Genome genome = kind().pack(player.policy());
    ASSERT_EQ(std::ssize(genome), player.policy().length * kind().genome_width);
    ASSERT_EQ(kind().unpack(genome, options_)->text(), to_string(player));
    ASSERT_EQ(kind().pack(*kind().unpack(genome, options_)), genome);
    if (!player.policy().has_text()) continue;
    ASSERT_EQ(kind().pack(Player::from_text(to_string(player), options_.game).policy()), genome);
  }
}

TEST_P(EveryKind, RefusesADamagedGenomeOrCanPlayIt) {
  const Genome whole = kind().pack(founders(options_, 1).front().policy());
  EXPECT_NE(refusal([&] { std::ignore = kind().unpack({}, options_); }), "(accepted)");
  Dice dice(1);
  for (int example = 0; example < 300; ++example) {
    Genome genome = whole;
    genome[dice.bits() % genome.size()] =
        static_cast<std::int16_t>(dice.pick({dice.between(-9, 20), dice.between(-32768, 32767)}));
    refusal([&] { EXPECT_EQ(play_match(Game(), kind().unpack(genome, options_), Player(), 2, 1).games(), 2); });
  }
}

TEST_P(EveryKind, PlaysTheSamePrunedPreparedAndOnEveryInstructionSet) {
  for (const Game& game : {Game(), Game{{9, 8}, 3}}) {
    EvolutionOptions options = options_;
    if (kind().as_programs() == nullptr) options.game = resolved(game);  // A program plays on any board.
    for (const Player& player : family(options, 5)) {
      const Player pruned = kind().pruned(player.policy());
      EXPECT_EQ(pruned.policy().length, player.policy().live_length);
      EXPECT_EQ(pruned.policy().behaviour, player.policy().behaviour);
      const auto expected = play_of(player, game);
      EXPECT_EQ(play_of(pruned, game), expected);
      EXPECT_EQ(play_of(player.prepared_for(100'000), game), expected);
      for (const Isa isa : available_isas()) EXPECT_EQ(play_of(player, game, isa), expected) << to_string(isa);
    }
  }
}

TEST_P(EveryKind, MovesOnAPlainBoardAsInAMatchAndTellsOfIt) {
  const Referee referee({.opening = 0}, {});
  for (const Player& player : family(options_, 3)) {
    record_match(referee, player, Player(), 1, 1, [&](const GameRecord& game) {
      Board board = game.start;
      Memory memory{};
      for (std::size_t turn = 0; turn < game.moves.size(); ++turn) {
        std::set<int> choices;
        const Memory before = memory;
        for (std::uint64_t tie = 0; tie < 64 && turn % 2 == 0; ++tie)
          choices.insert(referee.choose(player, memory = before, board, Mark::x, tie << 58));
        EXPECT_TRUE(turn % 2 == 1 || choices.contains(game.moves[turn]));
        if (game.moves[turn] != no_cell) board[game.moves[turn]] = mark_of(static_cast<int>(turn % 2));
      }
      const auto trace = [&](const Player& seated) {
        std::string text;
        trace_game(referee, seated, Player(), game, [&](std::string_view piece) { text += piece; });
        return text;
      };
      EXPECT_GT(trace(player).size(), trace(Player()).size());
    });
  }
}

TEST_P(EveryKind, EvolvesTheSameAtAnyThreadCountAndInstructionSet) {
  const Evolution expected = evolved(start_evolution(elaborate(kind().id)));
  const int paired = 2 * 10 + 11 * (4 + options_.lessons);
  const int raced = 11 * 8 + 5 * 16;
  EXPECT_EQ(expected.matches, 12 * 3 * (options_.tournament == Tournament::paired ? paired : raced));
  for (int threads = 1; const Isa isa : available_isas()) {
    with_threads(std::exchange(threads, 2 * threads + 1), [&] {
      const Evolution state = evolved(start_evolution(elaborate(kind().id)), {.isa = isa});
      EXPECT_EQ(state.digest(), expected.digest());
      EXPECT_EQ(state.filters, expected.filters);
      EXPECT_EQ(to_string(state.best_player()), to_string(expected.best_player()));
    });
  }
}

TEST_P(EveryKind, EvolvesTheSameOnAnyNumberOfRanks) {
  const auto run = [&](const Communicator& communicator) {
    Evolution state = start_evolution(elaborate(kind().id));
    std::vector<std::array<double, 4>> history;
    for (Evolver evolver(state, {.isa = best_isa()}, communicator); !state.finished();) {
      for (const GenerationRecord& row : evolver.advance({}))
        history.push_back({row.draw_share, row.mean_length, static_cast<double>(row.distinct_programs),
                           static_cast<double>(row.lineages)});
    }
    return std::tuple(state.digest(), to_string(state.best_player()), state.filters.generated, history);
  };
  const auto expected = run({});
  for (const int size : {2, 3, 5}) {
    on_ranks(size, [&](const Communicator& communicator) {
      const auto result = run(communicator);
      EXPECT_TRUE(communicator.rank == 0 ? result == expected : std::get<0>(result) == std::get<0>(expected)) << size;
    });
  }
}

}  // namespace doline
