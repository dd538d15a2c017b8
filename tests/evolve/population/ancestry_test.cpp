#include "evolve/population/ancestry.hpp"

#include <map>

#include "evolve/population/steering.hpp"
#include "tests/support/evolutions.hpp"
#include "tests/support/ranks.hpp"

namespace doline {
namespace {

std::vector<std::vector<std::int64_t>> all_lines(const Evolution& state) {
  std::vector<std::vector<std::int64_t>> lines;
  for (const Island& island : state.islands) {
    for (const Individual& member : island.members) {
      std::vector<std::int64_t>& line = lines.emplace_back();
      for (const Ancestor& one : line_of(member, kind_of(state.options.players))) {
        line.insert(line.end(), {one.id, one.parent, one.born, one.descent.depth, one.descent.edits.bits});
        line.insert(line.end(), one.genome.begin(), one.genome.end());
      }
    }
  }
  return lines;
}

}  // namespace

TEST(Ancestry, IsWhatKeepingEveryMemberWouldShowAlsoAcrossResizing) {
  for (const Kind players : {Kind::classic, Kind::rater, Kind::net}) {
    Evolution state = start_evolution(elaborate(players), {}, Player());
    const PlayerKind& kind = kind_of(players);
    std::map<std::int64_t, Individual> everyone;
    const auto note_members = [&] {
      for (const Island& island : state.islands) {
        for (const Individual& member : island.members) {
          const Individual& first = everyone.try_emplace(member.id, member).first->second;
          ASSERT_EQ(std::pair(first.parent, first.born), std::pair(member.parent, member.born)) << "an id came twice";
        }
      }
    };
    for (const int population : {11, 4, 17}) {
      EvolutionOptions options = state.options;
      options.population = population;
      options.replace = 0.5;
      options.generations = state.generation + 5;
      steer(state, options);
      note_members();
      for (Evolver evolver(state, {}); !state.finished(); note_members()) evolver.advance({});
    }
    for (const Individual& member : state.islands[1].members) {
      std::int64_t parent = -1;
      const std::vector<Ancestor> line = line_of(member, kind);
      for (const Ancestor& one : line) {
        EXPECT_EQ(one.parent, std::exchange(parent, one.id));
        EXPECT_EQ(one.descent.edits.bits == 0, one.parent < 0);
        EXPECT_EQ(one.genome, kind.has_text ? kind.pack(everyone.at(one.id).player.policy()) : Genome());
      }
      EXPECT_EQ(std::pair(line.front().id, line.back().id), std::pair(member.founder, member.id));
    }
  }
}

TEST(Ancestry, IsTheSameOnAnyNumberOfRanks) {
  EvolutionOptions options = elaborate(Kind::rater);
  options.replace = 0.5;
  options.generations = 30;
  options.gauge_every = 7;
  const Evolution alone = evolved(start_evolution(options));
  for (const int ranks : {2, 4}) {
    on_ranks(ranks, [&](const Communicator& communicator) {
      Evolution state = start_evolution(options);
      for (Evolver evolver(state, {}, communicator); !state.finished();) evolver.advance({}, 3);
      if (communicator.rank != 0) return;
      EXPECT_EQ(all_lines(state), all_lines(alone));
      EXPECT_EQ(state.best_member().id, alone.best_member().id);
      EXPECT_TRUE(std::ranges::equal(state.families, alone.families, {}, &FamilyShare::share, &FamilyShare::share));
    });
  }
}

TEST(Ancestry, ALineOfAMillionBirthsIsThinnedAndFreedWithItsLastMember) {
  const EvolutionOptions options = resolved(elaborate(Kind::classic));
  Individual member{.player = Player(scanner())};
  const PolicyPtr policy = member.player.policy().shared_from_this();
  for (std::int64_t id = 1; id <= 1'000'000; ++id)
    member = born_to(member, {policy, {id == 5000 ? 2 : 1}}, options, id, id);
  std::vector<Ancestor> line = line_of(member, kind_of(Kind::classic));
  EXPECT_LT(line.size(), 450U);
  EXPECT_EQ(line[unthinned_depth].id, unthinned_depth);
  EXPECT_EQ(std::ranges::count(line, 3, [](const Ancestor& one) { return one.descent.edits.bits; }), 1);
  const std::weak_ptr founder = line[1].descent.ancestor;
  line.clear();
  member = {};
  EXPECT_TRUE(founder.expired());
}

}  // namespace doline
