#include "evolve/classic/scan.hpp"

#include <algorithm>

#include "evolve/classic/blocks.hpp"
#include "evolve/classic/scan_edits.hpp"
#include "tests/support/evolutions.hpp"
#include "tests/support/naive_game.hpp"

namespace doline {
namespace {

Scan wild_scan(Dice& dice) {
  Scan scan(static_cast<std::size_t>(dice.between(0, max_guards)));
  const std::int64_t reach = dice.pick({1, 2, max_offset});
  for (Guard& guard : scan) {
    while (guard.dx == 0 && guard.dy == 0) {
      guard.dx = static_cast<int>(dice.between(-reach, reach));
      guard.dy = static_cast<int>(dice.between(-reach, reach) * dice.between(0, 1));
    }
    guard.value = static_cast<int>(dice.between(-1, 3));
    guard.equal = dice.between(0, 2) == 0;
  }
  return scan;
}

/// Scans, and at times other code among them, which may read their registers and jump into them.
Program wild_scans(Dice& dice) {
  Program program = naive::wild_program(Kind::classic, dice);
  const std::vector<Instruction> others = std::exchange(program.code, {});
  const bool mixed = dice.between(0, 1) == 0;
  program.rules.fuel = static_cast<int>(dice.pick({50, 700, 5000, 20'000}));
  for (std::int64_t count = dice.between(1, 20); count > 0; --count) {
    append_scan(program.code, wild_scan(dice), program.rules.origin);
    for (std::int64_t more = mixed ? dice.between(0, 2) : 0; more > 0; --more)
      program.code.push_back(others[dice.bits() % others.size()]);
  }
  for (Instruction& instruction : program.code) {
    if (is_jump(instruction.op)) set_operand(instruction, 'l', instruction.k % static_cast<int>(program.code.size()));
  }
  return program;
}

struct Played {
  std::array<GameResult, 2> results{};
  std::array<Moves, 2> moves{};
};

Played played(const Referee& referee, const Pairing& pairing) {
  Played pair;
  referee.play({&pairing, 1}, pair.results, pair.moves);
  return pair;
}

}  // namespace

TEST(Scan, PlaysAndBurnsFuelAsThePlainInterpreterDoesWhetherItIsCountedOrNot) {
  Dice dice(1);
  for (int trial = 0; trial < 300; ++trial) {
    const Extent size = dice.pick<Extent>({{5, 4}, {8, 8}, {1, 9}, {64, 1}, {9, 8}, {13, 11}});
    const Game game = resolved(naive::random_game(dice, size));
    const Player player(wild_scans(dice));
    const Player random;
    const Pairing pairing{&player, &random, dice.bits()};
    Game no_opening = game;
    no_opening.opening = 0;
    const Played expected = played(Referee(no_opening, {.isa = Isa::scalar}), pairing);

    naive::Classic machine;
    Board board = game.empty_board(pairing.key);
    for (int turn = 0; const int move : expected.moves[0]) {
      const Mark mine = mark_of(turn++ % 2);
      if (mine == Mark::x) {
        ASSERT_EQ(move, naive::landed(board, machine.turn(player.program(), board, mine), game.variant)) << trial;
      }
      if (move != no_cell) board[move] = mine;
    }
    ASSERT_EQ(expected.results[0].instructions[0], machine.instructions) << trial;
    ASSERT_EQ(expected.results[0].out_of_fuel[0], machine.out_of_fuel) << trial;
    ASSERT_EQ(expected.results[0].refused[0], machine.refused) << trial;
    for (const Isa isa : available_isas())
      ASSERT_EQ(played(Referee(no_opening, {.isa = isa}), uncounted(pairing)).moves, expected.moves) << trial;
  }
}

TEST(Scan, IsFoundAgainInItsCodeButNotOnceAnInstructionDiffers) {
  Dice dice(2);
  for (int trial = 0; trial < 500; ++trial) {
    const Scan scan = wild_scan(dice);
    std::vector<Instruction> code(3);
    append_scan(code, scan, trial % 2);
    ASSERT_EQ(std::ssize(code), 3 + length_of(scan));
    ASSERT_EQ(scan_at(code, 3, trial % 2), scan);
    code[3 + dice.bits() % (code.size() - 3)].c ^= 1;
    ASSERT_EQ(scan_at(code, 3, trial % 2), std::nullopt);
  }
}

TEST(Scan, IsPutInWords) {
  EXPECT_EQ(summary_of({}, Sight::owner), "first empty cell");
  EXPECT_EQ(summary_of({{-2, 0, 2}, {-1, 0, 2}}, Sight::owner), "first empty cell with theirs at x-1 and x-2");
  EXPECT_EQ(summary_of({{0, 1, 1, false}, {1, -1, -1}}, Sight::taken),
            "first empty cell with no cell at (x+1, y-1); not taken at y+1");
}

TEST(Scan, ShadowsOnlyThoseThatAskForMore) {
  EXPECT_TRUE(shadows({{1, 0, 2}}, {{1, 0, 2}, {2, 0, 1}}));
  EXPECT_TRUE(shadows({{1, 0, 0, false}}, {{1, 0, 2}}));
  EXPECT_FALSE(shadows({{1, 0, 2}}, {{1, 0, 0, false}}));
  EXPECT_FALSE(shadows({{1, 0, 2}, {2, 0, 1}}, {{1, 0, 2}}));
}

TEST(Blocks, GiveTheProgramBackAndItsReachablePartPlaysTheSameMoves) {
  Dice dice(3);
  const Referee referee(Game(), {});
  const Player random;
  int shortened = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Program program = trial % 2 == 0 ? wild_scans(dice) : naive::wild_program(Kind::classic, dice);
    ASSERT_EQ(code_of(blocks_of(program), program.rules.origin), program.code);
    const Player whole(program);
    const Player live(reachable_part(program));
    shortened += live.program().code.size() < program.code.size() ? 1 : 0;
    ASSERT_EQ(played(referee, {&live, &random, 1}).moves, played(referee, {&whole, &random, 1}).moves);
    ASSERT_EQ(parse_program(program_kind_of(Kind::classic).listing_of(program)), program);
  }
  EXPECT_GT(shortened, 40);
}

TEST(StructuredMutations, KeepAProgramValidAndWithinItsLimitAndLeaveNoScanShadowed) {
  using enum Mutation;
  const ProgramKind& kind = program_kind_of(Kind::classic);
  for (const Mutation left_out : {none, guard, loop, scan, image, block, point}) {
    Stream random(1, Purpose::breeding, {});
    const MutationOptions options{.max_length = 300, .kind = Mutations::structured, .left_out = left_out};
    int with_scans = 0;
    for (int line = 0; line < 12; ++line) {
      Program program = scanner();
      program.rules.origin = line % 2;
      program.rules.sight = line % 3 == 0 ? Sight::taken : Sight::owner;
      for (int generation = 0; generation < 40; ++generation) {
        kind.mutate(program, options, random);
        ASSERT_EQ(refusal([&] { check(program); }), "(accepted)");
        ASSERT_LE(program.code.size(), 300U);
      }
      std::vector<Scan> scans;
      for (const CodeBlock& each : blocks_of(program)) {
        if (!each.scan) continue;
        ASSERT_TRUE(std::ranges::none_of(scans, [&](const Scan& earlier) { return shadows(earlier, *each.scan); }));
        scans.push_back(*each.scan);
      }
      with_scans += scans.empty() ? 0 : 1;
    }
    EXPECT_EQ(with_scans > 0, left_out != scan);
  }
}

TEST(StructuredMutations, DoNotDependOnTheLengthOfALine) {
  const auto founders = [](int line) {
    Evolution state = start_evolution({.game = {.line = line}, .population = 8, .seed = 1});
    for (Evolver evolver(state, {}); state.vacancies() > 0;) evolver.advance({});
    return state.digest();
  };
  EXPECT_EQ(founders(3), founders(4));
}

}  // namespace doline
