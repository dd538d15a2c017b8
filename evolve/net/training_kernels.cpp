// Learning by temporal differences: each board's value is moved towards those of the boards that followed it.
#include "evolve/net/training_kernels.hpp"

#include "evolve/net/view_kernel.hpp"
#include "evolve/table/table_kernel.hpp"

namespace doline::DOLINE_ISA {
namespace {

template <int capacity>
class SelfPlay {
 public:
  explicit SelfPlay(const TrainingGame& lesson)
      : lesson_(lesson), layout_(lesson.net->layout), next_change_(lesson.changes) {}

  /// Returns the margin of the side that moved last.
  int play() {
    BoardCode board = *lesson_.board;
    // Other games are mostly played from the empty board, so their first moves must be learnt too.
    if (is_varied(board))
      board.opening = static_cast<int>(draw(lesson_.key, 4) % static_cast<unsigned>(board.opening + 1));
    const int words = capacity == 1 ? 1 : (board.width * board.height + 63) / 64;
    const PairCode pair{{lesson_.net, lesson_.net}, lesson_.key, lesson_.open, {}};
    GameResult result;
    Table<capacity> table;
    table.start(board, pair, 0, result);
    const BitView<capacity> first = table.view();
    views_[0].start(board, *lesson_.net, first.mine, first.theirs, first.empty);
    views_[1].start(board, *lesson_.net, first.theirs, first.mine, first.empty);
    for (const std::uint64_t chances = draw(lesson_.key, 3); !table.over(); ++turns_) {
      std::uint64_t room[capacity];
      const std::uint64_t* cells = landing_cells(board, table.view().empty, words, room);
      const std::uint64_t random = draw(chances, static_cast<std::uint64_t>(turns_));
      const bool slips = static_cast<int>(random & 1023) < lesson_.slips;
      const int cell = choose(cells, words, slips ? any_of(cells, words, random) : -1);
      views_[turns_ % 2].mark(cell, my_state);
      views_[1 - turns_ % 2].mark(cell, their_state);
      table.move_as({cell, 0, 0, false});
    }
    table.finish(board);
    return result.points[table.side() ^ 1] - result.points[table.side()];
  }

  /// Goes back through the game, and returns the number of changes.
  int review(int margin) {
    views_[0].sums().with_width([&](int width) { review(margin, width); });
    return static_cast<int>(next_change_ - lesson_.changes);
  }

 private:
  DOLINE_INLINE void review(int margin, int width) {
    // A row's errors from all of one side's boards must fit in 16 bits.
    const int worst = INT16_MAX / (turns_ / 2 + 1);
    std::memset(errors_, 0, sizeof(errors_));
    for (int placement = 0; placement < layout_.local_placements; ++placement) open_local(placement, turns_);
    for (int placement = layout_.local_placements; placement < layout_.placements; ++placement)
      open_global(placement, turns_, width);
    int target = margin * net_point;
    for (int turn = turns_ - 1; turn >= 0; --turn) {
      const Step& step = steps_[turn];
      const int error = (target - step.value) / (net_point / error_point);
      blame(turn % 2, error > worst ? worst : error < -worst ? -worst : error, width);
      // What followed a slip says nothing of the board before it.
      const int blend = static_cast<int>((std::int64_t{target - step.value} * lesson_.trace) / 1024);
      target = step.value < step.best ? -step.best : -(step.value + blend);
      if (turn > 0) take_back(turn, width);
    }
    for (int placement = 0; placement < layout_.local_placements; ++placement) close_local(placement, 0);
    for (int placement = layout_.local_placements; placement < layout_.placements; ++placement)
      close_global(placement, 0, width);
  }

  struct Step {
    int cell;
    int value;  ///< Of the board after it, for its mover.
    int best;   ///< The highest that any move had.
  };

  /// The best cell, unless one is forced.
  DOLINE_INLINE int choose(const std::uint64_t* empty, int words, int forced) {
    std::int64_t top = INT64_MIN;  // A value above its cell, so that one comparison keeps both.
    views_[turns_ % 2].value_moves(empty, words, [&](int cell, int value) {
      values_[cell] = value;
      const std::int64_t entry = std::int64_t{value} * 65536 + cell;
      top = entry > top ? entry : top;
    });
    const int cell = forced >= 0 ? forced : static_cast<int>(top & 65535);
    steps_[turns_] = {cell, values_[cell], static_cast<int>(top >> 16)};
    return cell;
  }

  /// A placement keeps its pattern for several turns, and one change gathers them all. Until it is closed, its `uses`
  /// hold the turn after its last.
  DOLINE_INLINE RowChange& open_change(std::uint32_t row, int end_turn) {
    next_change_->row = row;
    next_change_->uses = end_turn;
    return *next_change_++;
  }

  DOLINE_INLINE static void close_change(RowChange& change, int side, int first_turn) {
    change.uses = ((change.uses + 1 - side) >> 1) - ((first_turn + 1 - side) >> 1);
  }

  DOLINE_INLINE void open_local(int placement, int end_turn) {
    for (int side = 0; side < 2; ++side) {
      open_[side][placement] = &open_change(views_[side].sums().row_of(placement), end_turn);
      for (int at = 0; at < row_units; at += part_units)
        store_units(open_[side][placement]->errors + at, splat_units(0, 0));
    }
  }

  DOLINE_INLINE void close_local(int placement, int first_turn) {
    for (int side = 0; side < 2; ++side) close_change(*open_[side][placement], side, first_turn);
  }

  /// All global placements get the same errors, so a change takes the difference of their running sum.
  DOLINE_INLINE void open_global(int placement, int end_turn, int width) {
    for (int side = 0; side < 2; ++side) {
      open_[side][placement] = next_change_;
      std::uint32_t row = views_[side].sums().row_of(placement);
      for (int first = 0; first < width; first += row_units)
        std::memcpy(open_change(row++, end_turn).errors, errors_[side] + first, sizeof(RowChange::errors));
    }
  }

  DOLINE_INLINE void close_global(int placement, int first_turn, int width) {
    for (int side = 0; side < 2; ++side) {
      RowChange* change = open_[side][placement];
      for (int first = 0; first < width; first += row_units, ++change) {
        close_change(*change, side, first_turn);
        for (int at = 0; at < row_units; at += part_units)
          store_units(change->errors + at, load_units(errors_[side] + first + at) - load_units(change->errors + at));
      }
    }
  }

  DOLINE_INLINE void take_back(int turn, int width) {
    const int cell = steps_[turn].cell;
    views_[turn % 2].sums().mark(cell, -my_state);
    views_[1 - turn % 2].sums().mark(cell, -their_state);
    for (const Touch& touch : views_[0].sums().local_touches(cell)) {
      close_local(touch.placement, turn);
      open_local(touch.placement, turn);
    }
    for (const Touch& touch : views_[0].sums().global_touches(cell)) {
      close_global(touch.placement, turn, width);
      open_global(touch.placement, turn, width);
    }
  }

  DOLINE_INLINE void blame(int side, int error, int width) {
    const NetSums& sums = views_[side].sums();
    Shorts signed_error = splat_units(error, -error);
    const auto add = [&](std::int16_t* errors, Shorts units) {
      store_units(errors, load_units(errors) + at_most(units, splat_units(1, 1)) * signed_error);
    };
    const int locals = layout_.local_placements;
    for (int placement = 0; placement < locals; ++placement) {
      for (int at = 0; at < row_units; at += part_units)
        add(open_[side][placement]->errors + at, sums.local_units(placement, at));
    }
    for (int at = 0; at < width; at += part_units) add(errors_[side] + at, sums.global_units(at));
  }

  const TrainingGame lesson_;
  const LayoutCode layout_;
  RowChange* next_change_;
  int turns_ = 0;
  alignas(64) std::int16_t errors_[2][max_net_width];  ///< Of the board's units, over the turns reviewed.
  NetView views_[2];
  Step steps_[64 * capacity];
  int values_[64 * capacity];
  RowChange* open_[2][max_placements + 8];
};

template <int capacity>
[[gnu::noinline, gnu::flatten]] int play_on(const TrainingGame& lesson) {
  SelfPlay<capacity> game(lesson);
  return game.review(game.play());
}

int play_training_game(const TrainingGame& lesson) {
  return lesson.board->width * lesson.board->height <= 64 ? play_on<1>(lesson) : play_on<max_board_words>(lesson);
}

/// A weight and its fraction are the halves of one number of 32 bits.
DOLINE_INLINE void correct_row(const Correction& job, const RowChange& change) {
  const bool local = static_cast<int>(change.row) < job.layout->local_rows;
  // The step becomes a factor of 15 bits and a shift, so that small ones keep their digits.
  const std::uint64_t step = static_cast<std::uint64_t>(local ? job.local_rate : job.rate) /
                             static_cast<std::uint64_t>(job.crowd + 256 * std::int64_t{job.uses[change.row]});
  const int spare_bits = 49 - __builtin_clzll(step | 0x4000);
  const int shift = 16 - spare_bits;
  Pairs factor = splat_pairs(static_cast<std::int32_t>(step >> spare_bits));
  Pairs half = splat_pairs((1 << shift) / 2);

  Pairs highest = splat_pairs(65536 * (local ? highest_local : job.layout->highest_global));
  Pairs lowest = splat_pairs(65536 * (local ? lowest_local : -job.layout->highest_global));
  Pairs low_half = splat_pairs(0xffff);
  Pairs high_half = splat_pairs(-65536);
  for (int at = 0; at < row_units; at += part_units) {
    const std::size_t place = std::size_t{change.row} * row_units + static_cast<std::size_t>(at);
    Pairs weights = bits_as<Pairs>(load_units(job.weights + place));
    Pairs fractions = bits_as<Pairs>(load_units(job.fractions + place));
    Shorts errors = load_units(change.errors + at);
    const auto moved = [&](Pairs whole, Pairs error) {
      return at_least(at_most(whole + ((error * factor + half) >> shift), highest), lowest);
    };
    Pairs even = moved((weights << 16) | (fractions & low_half), evens(errors));
    Pairs odd = moved((weights & high_half) | ((fractions >> 16) & low_half), odds(errors));
    store_units(job.weights + place, bits_as<Shorts>((odd & high_half) | ((even >> 16) & low_half)));
    store_units(job.fractions + place, bits_as<Shorts>((odd << 16) | (even & low_half)));
  }
}

[[gnu::flatten]] void correct(const Correction& given) {
  const Correction job = given;
  const auto for_own = [&](auto visit) {
    for (int list = 0; list < job.list_count; ++list) {
      const RowChange* const end = job.lists[list] + job.counts[list];
      for (const RowChange* change = job.lists[list]; change != end; ++change) {
        if ((change->row / 16 & (job.parts - 1)) == job.part) visit(*change);
      }
    }
  };
  for_own([&](const RowChange& change) {
    job.uses[change.row] += change.uses;
    __builtin_prefetch(job.fractions + std::size_t{change.row} * row_units);
  });
  for_own([&](const RowChange& change) { correct_row(job, change); });
  for_own([&](const RowChange& change) { job.uses[change.row] = 0; });
}

constexpr TrainingKernels training_kernels{Isa::DOLINE_ISA, play_training_game, correct};

}  // namespace
}  // namespace doline::DOLINE_ISA

template <>
const doline::TrainingKernels& doline::compiled_kernels<doline::TrainingKernels, doline::Isa::DOLINE_ISA>() {
  return DOLINE_ISA::training_kernels;
}
