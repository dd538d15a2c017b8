#include <map>

#include "evolve/net/learner.hpp"
#include "evolve/play/matches.hpp"
#include "evolve/table/symmetry.hpp"
#include "tests/support/evolutions.hpp"
#include "tests/support/nets.hpp"

namespace doline {
namespace {

struct ValuedMove {
  std::int64_t value;
  int cell;
};

/// Minimax over each side's six best moves, with nothing cut off.
ValuedMove minimax(const Net& net, Board board, Mark mine, int depth) {
  std::vector<ValuedMove> moves;
  for (const int cell : board.empty_cells()) {
    board[cell] = mine;
    moves.push_back({naive::value_of(net, board, mine), cell});
    board[cell] = Mark::empty;
  }
  std::ranges::stable_sort(moves, std::greater(), &ValuedMove::value);
  if (depth == 1 || moves.size() == 1) return moves[0];
  moves.resize(std::min<std::size_t>(moves.size(), 6));
  for (ValuedMove& move : moves) {
    board[move.cell] = mine;
    move.value = -minimax(net, board, mine == Mark::x ? Mark::o : Mark::x, depth - 1).value;
    board[move.cell] = Mark::empty;
  }
  return std::ranges::max(moves, {}, &ValuedMove::value);
}

Player taught(const Net& net, const Game& game, int batches, Isa isa = best_isa()) {
  const Referee referee(game, {.isa = isa});
  return trained(policy_of(net), {.players = Kind::net, .lessons = batches * training_batch}, referee, 1);
}

}  // namespace

TEST(Net, RatesEachMoveAsItsDefinitionSaysEvenAtTheBoundsOfItsWeights) {
  Dice dice(1);
  for (const Extent size : {Extent{1, 1}, {1, 5}, {3, 3}, {5, 4}, {7, 6}, {8, 8}, {9, 4}, {11, 11}}) {
    for (const int weights : {60, 30'000}) {
      const bool with_rock = dice.pick({false, true});
      const Net net = random_net(size, with_rock, dice.pick({32, 32, 64}), weights, dice);
      const Player player = policy_of(net);
      Board board = random_board(size, true, dice);
      std::vector<std::int16_t> expected(board.marks.size());
      for (const int cell : board.empty_cells()) {
        board[cell] = Mark::o;
        expected[static_cast<std::size_t>(cell)] = static_cast<std::int16_t>(
            std::clamp<std::int64_t>(naive::value_of(net, board, Mark::o) * 100 / net_point, -9999, 9999));
        board[cell] = Mark::empty;
      }
      for (const Isa isa : available_isas())
        ASSERT_EQ(Referee({size, 1}, {.isa = isa}).ratings(player, board, Mark::o), expected)
            << to_string(size) << ' ' << to_string(isa);
    }
  }
}

TEST(Net, AFounderValuesTheImagesOfABoardAlike) {
  Dice dice(2);
  for (const std::int64_t side : {5, 8, 13}) {
    Stream random(1, Purpose::candidate, {});
    const Net net = founder_net(std::make_shared<Layout>(founder_architecture({side, side}, side == 5, 32)), 4, random);
    const Board board = random_board({side, side}, side == 5, dice);
    Board turned = board;
    for (int cell = 0; cell < side * side; ++cell)
      turned[static_cast<int>(cell % side * side + side - 1 - cell / side)] = board[cell];
    EXPECT_EQ(naive::value_of(net, turned, Mark::x), naive::value_of(net, board, Mark::x));
    EXPECT_NE(naive::value_of(net, board, Mark::o), naive::value_of(net, board, Mark::x));
  }
}

TEST(Net, AFounderReadsEveryFourCellsOfARowTogether) {
  for (std::int64_t width = 4; width <= 64; ++width) {
    for (const bool with_rock : {false, true}) {
      const Layout layout(founder_architecture({width, 2}, with_rock, 32));
      const LayoutCode& code = layout.code();
      const auto touches = [&](int cell) {
        return std::span(code.touches + code.first_touches[cell], code.touches + code.first_touches[cell + 1]);
      };
      for (int x = 0; x + 3 < width; ++x) {
        const auto shared =
            std::ranges::find_first_of(touches(x), touches(x + 3), {}, &Touch::placement, &Touch::placement);
        ASSERT_NE(shared, touches(x).end()) << width << ' ' << x;
      }
    }
  }
}

TEST(Net, LooksAheadAsPlainMinimaxDoes) {
  Dice dice(3);
  const Net net = random_net({5, 4}, false, 32, 200, dice);
  for (int example = 0; example < 24; ++example) {
    const Board board = random_board({5, 4}, false, dice);
    const int depth = 2 + example % 3;
    const int expected = minimax(net, board, Mark::x, depth).cell;
    Memory memory{};
    for (const Isa isa : available_isas())
      ASSERT_EQ(
          Referee(Game(), {.isa = isa}).choose(Player(policy_of(net)).looking_ahead(depth), memory, board, Mark::x, 0),
          expected);
  }
  EXPECT_REFUSED(Player(policy_of(net)).looking_ahead(12), "from 1 to 11");
  EXPECT_REFUSED(Player(scanner()).looking_ahead(3), "only a net");
}

TEST(Net, KeepsItsViewThroughAGameAsIfItLookedAfresh) {
  Dice dice(7);
  for (const Extent size : {Extent{6, 5}, {11, 9}}) {
    const Player player = policy_of(random_net(size, false, size.width == 6 ? 32 : 64, 3000, dice));
    const Referee referee({size, 3}, {});
    record_match(referee, player, Player(), 2, 1, [&](const GameRecord& game) {
      Board board = game.start;
      for (int turn = 0; const int cell : game.moves) {
        const Mark mover = turn % 2 == 0 ? Mark::x : Mark::o;
        if (turn >= referee.game().opening && turn % 2 == game.first) {
          const std::vector<std::int16_t> ratings = referee.ratings(player, board, mover);
          for (const int other : board.empty_cells())
            ASSERT_LE(ratings[static_cast<std::size_t>(other)], ratings[static_cast<std::size_t>(cell)]);
        }
        board[cell] = mover;
        ++turn;
      }
    });
  }
}

TEST(Net, LearnsToBeatRandomByPlayingItself) {
  Stream random(1, Purpose::candidate, {});
  const Game game{{5, 5}, 3};
  const Net founder = founder_net(std::make_shared<Layout>(founder_architecture(game.board, false, 32)), 3, random);
  EXPECT_LT(play_match(game, policy_of(founder), Player(), 400, 1).score(), 0.7);
  EXPECT_GT(play_match(game, taught(founder, game, 200), Player(), 400, 1).score(), 0.95);
}

TEST(Net, LearnsTheSameBitsEverywhereAndKeepsItsWeightsInBounds) {
  Dice dice(4);
  for (const Extent size : {Extent{6, 5}, {9, 8}}) {
    for (const int weights : {20, 30'000}) {
      Net net = random_net(size, false, size.width == 6 ? 64 : 32, weights, dice);
      net.hyperparameters.pace = 1024;
      const Genome expected = pack_net(taught(net, {size, 2}, 4).policy());
      EXPECT_NE(expected, pack_net(*policy_of(net)));
      EXPECT_EQ(refusal([&] { std::ignore = unpack_net(expected); }), "(accepted)");
      for (int threads = 1; const Isa isa : available_isas())
        with_threads(std::exchange(threads, 3 * threads), [&] {
          EXPECT_EQ(pack_net(taught(net, {size, 2}, 4, isa).policy()), expected);
        });
    }
  }
}

TEST(Net, GrowsOnlyWithAgeAndWithinItsLimitAndThenValuesBoardsAsBefore) {
  Dice dice(5);
  Stream random(1, Purpose::breeding, {});
  const Net founder = founder_net(std::make_shared<Layout>(founder_architecture({5, 4}, false, 32)), 4, random);
  const Board board = random_board({5, 4}, false, dice);
  const auto grown = [&](std::int64_t lessons, std::int64_t most_weights) {
    Net net = founder;
    net.lessons = lessons;
    for (int i = 0; i < 200; ++i) mutate(net, most_weights, random);
    EXPECT_EQ(naive::value_of(net, board, Mark::x), naive::value_of(founder, board, Mark::x));
    return std::pair(net.layout->code().crossing, net.architecture().width);
  };
  EXPECT_EQ(grown(0, 1'000'000), std::pair(0, 32));
  EXPECT_EQ(grown(1'000'000, 1'000'000), std::pair(2, 32));
  EXPECT_EQ(grown(40'000'000, 1'000'000), std::pair(2, 96));
  EXPECT_EQ(grown(40'000'000, 0), std::pair(0, 32));
}

TEST(Net, BlendsOnlyWithRelatives) {
  Dice dice(6);
  const Net first = random_net({3, 3}, false, 32, 100, dice);
  Net other = random_net({3, 3}, false, 32, 100, dice);
  Net child = first;
  blend(child, other);
  EXPECT_EQ(child.weights.back().units, first.weights.back().units);
  other.family = first.family;
  blend(child, other);
  EXPECT_EQ(child.weights.back().units[5], (first.weights.back().units[5] + other.weights.back().units[5]) >> 1);
}

TEST(Net, AGenerationThatIsInterruptedChangesNothing) {
  EvolutionOptions options = elaborate(Kind::net);
  options.lessons = 9000;
  Evolution state = start_evolution(options);
  Evolver evolver(state, {});
  while (state.vacancies() > 0) evolver.advance({});
  const std::string before = state.digest();
  EXPECT_THROW(evolver.advance({.cancelled = [] { return true; }}), Interrupted);
  EXPECT_EQ(state.digest(), before);
}

TEST(Net, HasTheSymmetriesOfItsGameAndNoOthers) {
  Dice dice(9);
  for (const Extent size : {Extent{2, 2}, {5, 5}, {7, 6}, {3, 8}, {10, 10}, {4, 11}}) {
    for (const bool gravity : {false, true}) {
      const Variant variant{.diagonals = true, .gravity = gravity};
      const Net net = random_net(size, false, 32, 60, dice, variant);
      const Board board = random_board(size, false, dice);
      Stream random(1, Purpose::candidate, {});
      const Net founder =
          founder_net(std::make_shared<Layout>(founder_architecture(size, false, 32, variant)), 3, random);
      for (const int symmetry : {1, 2}) {
        Board image = board;
        for (int cell = 0; cell < size.cells(); ++cell)
          image[image_of(board.place_of(cell) - Point{1, 1}, symmetry, size)] = board[cell];
        const bool alike = naive::value_of(founder, image, Mark::x) == naive::value_of(founder, board, Mark::x);
        EXPECT_TRUE(alike == (symmetry == 1 || !gravity) || size.cells() == 4) << to_string(size) << gravity;
      }
      const std::vector<std::int16_t> ratings =
          Referee({.board = size, .line = 2, .variant = variant}, {}).ratings(policy_of(net), board, Mark::o);
      for (const int cell : landing_cells(board, variant)) {
        Board next = board;
        next[cell] = Mark::o;
        EXPECT_EQ(ratings[static_cast<std::size_t>(cell)], naive::value_of(net, next, Mark::o) * 100 / net_point);
      }
    }
  }
}

TEST(Net, AFounderReadsEveryWindowOfItsGameInOnePlacement) {
  for (const Extent size : {Extent{3, 3}, {7, 6}, {4, 8}, {15, 15}, {12, 9}, {5, 10}}) {
    for (const bool gravity : {false, true}) {
      const Variant variant{.diagonals = true, .gravity = gravity};
      const Layout layout(founder_architecture(size, false, 32, variant));
      const LayoutCode& code = layout.code();
      for (const std::vector<int>& window : windows_of(size, size.width == 3 ? 3 : 4, variant)) {
        std::map<int, std::size_t> held;
        bool read = false;
        for (const int cell : window) {
          for (int i = code.first_touches[cell]; i < code.first_touches[cell + 1]; ++i)
            read = ++held[code.touches[i].placement] == window.size() || read;
        }
        EXPECT_TRUE(read) << to_string(size) << ' ' << gravity << ' ' << window[0] << ' ' << window[1];
      }
    }
  }
}

}  // namespace doline
