#include "evolve/play/referee.hpp"

#include <bit>
#include <list>
#include <utility>

#include "evolve/play/kinds.hpp"
#include "evolve/play/matches.hpp"
#include "tests/support/naive_game.hpp"

namespace doline {
namespace {

Player sample_player(const char* name) { return Player::shipped(name).value(); }

/// Replays a game with the plain players, and checks every move and count. Its twin has the same opening.
void expect_lawful(const Game& game, const Pairing& pairing, std::size_t first, const Moves& moves, const Moves& twin,
                   const GameResult& result) {
  Board board = game.empty_board(pairing.key);
  std::array<naive::Classic, 2> machines;
  int passes = 0;
  bool opening = true;
  for (std::size_t turn = 0; turn < moves.size(); ++turn) {
    ASSERT_TRUE(passes < 2 && !naive::is_over(board, game.line, game.variant));
    const std::size_t side = (turn + first) % 2;
    const Mark mine = turn % 2 == 0 ? Mark::x : Mark::o;
    const auto is_quiet = [&](int cell) {
      Board next = board;
      next[cell] = mine;
      return game.variant.win == Win::most || naive::points(next, game.line, game.variant) == std::array{0, 0};
    };
    opening = opening && std::cmp_less(turn, game.opening) &&
              std::ranges::any_of(naive::choices(Player(), board, game.line, mine, game.variant), is_quiet);
    ASSERT_TRUE(!opening || is_quiet(moves[turn]));
    ASSERT_TRUE(!opening || moves[turn] == twin.at(turn));
    const Player& player = opening ? Player() : side == 0 ? *pairing.a : *pairing.b;
    if (player.policy().kind() == Kind::classic) {
      ASSERT_EQ(moves[turn], naive::landed(board, machines.at(side).turn(player.program(), board, mine), game.variant));
    } else {
      ASSERT_THAT(naive::choices(player, board, game.line, mine, game.variant), testing::Contains(moves[turn]));
      machines.at(side).instructions +=
          player.is_program() ? (game.variant.gravity ? 2 : 4) * std::ssize(player.program().code) : 0;
    }
    passes = moves[turn] == no_cell ? passes + 1 : 0;
    if (passes == 0) board[moves[turn]] = mine;
  }
  ASSERT_TRUE(passes == 2 || naive::is_over(board, game.line, game.variant));
  EXPECT_EQ(score(board, game.line, game.variant).points, naive::points(board, game.line, game.variant));
  for (std::size_t side = 0; side < 2; ++side) {
    EXPECT_EQ(result.points[side], naive::points(board, game.line, game.variant).at(side ^ first));
    EXPECT_EQ(result.instructions[side], machines.at(side).instructions);
    EXPECT_EQ(result.refused[side], machines.at(side).refused);
    EXPECT_EQ(result.out_of_fuel[side], machines.at(side).out_of_fuel);
  }
}

/// Every instruction set must play the same lawful games, and count the same when their moves are not wanted.
void expect_all_lawful(const Game& game, const std::vector<Pairing>& pairings) {
  std::vector<Moves> checked;
  for (const Isa isa : available_isas()) {
    const Referee referee(game, {.isa = isa});
    std::vector<GameResult> results(2 * pairings.size());
    std::vector<Moves> moves(results.size());
    referee.play(pairings, results, moves);
    for (std::size_t i = 0; i < moves.size() && checked.empty(); ++i) {
      ASSERT_NO_FATAL_FAILURE(expect_lawful(game, pairings[i / 2], i % 2, moves[i], moves[i ^ 1], results[i]))
          << to_string(game.board);
    }
    if (checked.empty()) checked = moves;
    EXPECT_TRUE(moves == checked) << to_string(game.board) << ' ' << to_string(isa);

    std::vector<GameResult> unrecorded(results.size());
    referee.play(pairings, unrecorded);
    const auto counts = [](const GameResult& r) {
      return std::tuple(r.points[0], r.points[1], r.instructions[0], r.instructions[1], r.turns);
    };
    EXPECT_TRUE(std::ranges::equal(results, unrecorded, {}, counts, counts)) << to_string(isa);
  }
}

}  // namespace

TEST(Referee, EveryInstructionSetPlaysAsThePlainPlayersDo) {
  Dice dice(1);
  for (const Extent size :
       {Extent{1, 1}, {1, 5}, {3, 3}, {3, 3}, {5, 4}, {5, 4}, {4, 7}, {8, 8}, {64, 1}, {1, 64}, {13, 5}, {9, 15}}) {
    const Game game = resolved(naive::random_game(dice, size));
    std::vector<Player> players{Player(), *Player::built_in("greedy", game), sample_player("classic-30"),
                                sample_player("rater-19")};
    for (int i = 0; i < 6; ++i)
      players.emplace_back(naive::wild_program(i % 2 == 0 ? Kind::classic : Kind::rater, dice));
    std::vector<Pairing> pairings(static_cast<std::size_t>(size.cells() <= 30 ? 60 : 400 / size.cells() + 1));
    for (Pairing& pairing : pairings) pairing = {&players[dice.bits() % 10], &players[dice.bits() % 10], dice.bits()};

    expect_all_lawful(game, pairings);
  }
}

TEST(Referee, RatersThatMoveInManyGamesAtOncePlayAsThePlainOnesDo) {
  Dice dice(3);
  for (const Extent size : {Extent{1, 1}, {2, 3}, {3, 3}, {5, 4}, {5, 4}, {3, 11}, {7, 7}, {8, 8}, {63, 1}}) {
    for (std::int64_t example = 0; example < 1 + 60 / (size.cells() + 5); ++example) {
      const std::array players{
          Player(naive::wild_program(Kind::rater, dice)),
          example % 2 == 0 ? sample_player("champion-8x8") : Player(naive::wild_program(Kind::rater, dice))};
      std::vector<Pairing> pairings(size.cells() > 30 ? 7 : 21);
      for (Pairing& pairing : pairings) pairing = {players.data(), &players[1], dice.bits()};
      expect_all_lawful(resolved(naive::random_game(dice, size)), pairings);
    }
  }
}

TEST(Referee, AutomataOfAnySizePlayAsThePlainInterpreterDoes) {
  Dice dice(4);
  Stream random(4, Purpose::breeding, {});
  for (int example = 0; example < 300; ++example) {
    std::vector<Player> players;
    for (const char* name : {"classic-30", "classic-45"}) {
      const Program wild = naive::wild_program(Kind::classic, dice);
      Program program = example % 3 == 0 ? wild : sample_player(name).program();
      program.rules = wild.rules;
      program_kind_of(program.kind).mutate(program, {.rate = 0.7}, random);
      players.push_back(Player(program).prepared_for(dice.pick({1, 1000})));
    }
    const Extent size = dice.pick<Extent>({{5, 4}, {5, 4}, {3, 3}, {6, 5}, {2, 9}});
    expect_all_lawful(resolved(naive::random_game(dice, size)),
                      {{players.data(), &players[1], dice.bits()}, {players.data(), &players[1], dice.bits()}});
  }
}

TEST(Referee, RatingsMatchTheReferenceOnBoardsOfAnySize) {
  Dice dice(2);
  for (const Extent size : {Extent{5, 4}, {8, 8}, {7, 13}, {16, 16}, {19, 17}, {64, 64}}) {
    Board board{size};
    for (Mark& mark : board.marks) mark = dice.pick({Mark::empty, Mark::empty, Mark::x, Mark::o, Mark::rock});
    std::list<Referee> referees;
    for (const Isa isa : available_isas()) referees.emplace_back(Game{size}, Context{.isa = isa});
    for (std::int64_t example = 0; example < 4 + 8000 / size.cells(); ++example) {
      const Program program = naive::wild_program(Kind::rater, dice);
      const std::vector<double> expected = naive::rater_worth(program, board, Mark::o);
      ASSERT_EQ(naive::rater_worth(without_dead_code(program), board, Mark::o), expected);
      for (const Referee& referee : referees) {
        const auto ratings = referee.ratings(Player(program), board, Mark::o);
        for (const int cell : board.empty_cells()) {
          ASSERT_EQ(ratings[static_cast<std::size_t>(cell)], expected[static_cast<std::size_t>(cell)])
              << to_string(program);
        }
      }
    }
  }
}

TEST(Referee, ClassicProgramsPlayOnTheLargestBoard) {
  const Player scanner(
      parse_program("classic origin=0\nsize r3 r4\nmod r1 r0 r3\ndiv r2 r0 r3\ninc r0 1\nplace r1 r2"));
  const MatchResult result = play_match(Referee({{64, 64}, 64, 0}, {}), scanner, scanner, 2, 1);
  EXPECT_THAT(result.points, ElementsAre(64, 64));  // They take alternate columns.
}

TEST(Match, RandomAgainstItselfDrawsAsOftenAsFullBoardsAreDrawn) {
  const std::vector<std::vector<int>> windows = windows_of({5, 4}, 4);
  double drawn = 0;
  for (unsigned x = 0; x < 1U << 20; ++x) {
    if (std::popcount(x) != 10) continue;
    int lead = 0;
    for (const std::vector<int>& window : windows) {
      const auto marks = std::ranges::count_if(window, [&](int cell) { return ((x >> cell) & 1) != 0; });
      lead += marks == 4 ? 1 : marks == 0 ? -1 : 0;
    }
    drawn += lead == 0 ? 1 : 0;
  }
  const MatchResult result = play_match(Referee({}, {}), Player(), Player(), 200'001, 1);
  EXPECT_EQ(result.games(), 200'001);
  EXPECT_NEAR(static_cast<double>(result.draws) / 200'001, drawn / 184'756, 0.004);
  EXPECT_FALSE(result.repetitive);
}

TEST(Match, TheIntervalHoldsTheTruthNineteenTimesInTwenty) {
  const Referee referee({}, {});
  int held = 0;
  for (Seed seed = 0; seed < 400; ++seed) {
    const MatchResult result = play_match(referee, Player(), Player(), 200, seed);
    held += std::abs(result.score() - 0.5) <= result.error() ? 1 : 0;
  }
  EXPECT_NEAR(held, 380, 13);
}

TEST(Match, ResultsArePinned) {
  const auto result = [](const Player& a, const Player& b, Extent board) {
    const MatchResult match = play_match({board}, a, b, 200, 1);
    return std::vector{match.wins, match.draws, match.points[0], match.instructions[0]};
  };
  EXPECT_THAT(result(sample_player("classic-30"), sample_player("classic-45"), {5, 4}),
              ElementsAre(58, 94, 277, 44364));
  EXPECT_THAT(result(sample_player("rater-19"), *Player::built_in("greedy", {}), {8, 8}),
              ElementsAre(83, 98, 198, 456000));
  EXPECT_THAT(result(sample_player("rater-13"), Player(), {9, 9}), ElementsAre(200, 0, 3212, 400400));
}

TEST(Board, TheExampleScoresTwoToNothing) {
  EXPECT_THAT(score(parse_board("|X|0|x|o|O|\r\n0 0 x 0 0\n\nxxx00\n0xxxx"), 4).points, ElementsAre(2, 0));
  EXPECT_THAT(score(parse_board("xxxxx\nxx#xx"), 4).points, ElementsAre(2, 0));
  EXPECT_REFUSED(parse_board("xx\nx"), "line 2 has 1 cell");
  EXPECT_REFUSED(score({{3, 3}, {Mark::x}}, 2), "a board of 3x3 cannot have 1 mark");
  EXPECT_REFUSED(score({{3, 3}}, 0), "line=0");
  EXPECT_REFUSED(parse_board("xy"), "line 1: 'y'");
}

TEST(Referee, EachPlayerSlipsInOneGameOfAPair) {
  const Player player = sample_player("rater-19");
  const Game game{{8, 8}, 4, 0};
  std::vector<Pairing> pairings;
  for (std::uint64_t key = 0; key < 20; ++key) pairings.push_back({&player, &player, key, 0.5});
  std::vector<GameResult> results(2 * pairings.size());
  std::vector<Moves> moves(results.size());
  Referee(game, {}).play(pairings, results, moves);
  int slips = 0;
  std::array<int, 2> before{};
  for (std::size_t number = 0; number < moves.size(); ++number) {
    Board board = game.empty_board();
    std::array<int, 2> strays{};
    for (std::size_t turn = 0; turn < 32; ++turn) {
      const Mark mine = turn % 2 == 0 ? Mark::x : Mark::o;
      const int cell = moves[number][turn];
      strays.at((turn + number) % 2) += std::ranges::count(naive::choices(player, board, 4, mine), cell) == 0 ? 1 : 0;
      board[cell] = mine;
    }
    EXPECT_NE(strays[0] == 0, strays[1] == 0);
    EXPECT_TRUE(number % 2 == 0 || (strays[0] == 0) != (before[0] == 0));
    before = strays;
    slips += strays[0] + strays[1];
  }
  EXPECT_NEAR(slips / (40.0 * 16), 0.48, 0.06);  // A few slips land on a best cell.
}

TEST(Referee, EveryVariantIsPlayedAsThePlainPlayersDo) {
  Dice dice(8);
  for (int variant = 1; variant < 8; ++variant) {
    for (const Extent size : {Extent{1, 4}, {3, 3}, {7, 6}, {8, 8}, {64, 2}, {5, 14}}) {
      Game game = naive::random_game(dice, size);
      game.variant = naive::variant_numbered(variant);
      game = resolved(game);
      const std::array players{Player(naive::wild_program(Kind::rater, dice)), sample_player("rater-19"), Player(),
                               *Player::built_in("greedy", game), sample_player("classic-30")};
      // The first is in enough games at once for the lanes, if the board is of one word.
      std::vector<Pairing> pairings(size.cells() <= 42 ? 12 : 2);
      for (Pairing& pairing : pairings) pairing = {players.data(), &players[dice.bits() % 5], dice.bits()};
      pairings.push_back({&players[3], &players[4], dice.bits()});
      ASSERT_NO_FATAL_FAILURE(expect_all_lawful(game, pairings)) << to_string(game);
    }
  }
}

}  // namespace doline
