#include "evolve/population/filters.hpp"

#include <algorithm>
#include <cstring>

#include "evolve/classic/automaton.hpp"
#include "evolve/kind/mutation.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

/// Work without a single success, after which the search ends: some seconds' worth. It is counted and not timed, so
/// that the same seed gives up at the same point.
constexpr std::int64_t patience = 3'000'000'000;

/// What making and setting up a program costs, in the same unit.
constexpr std::int64_t overhead = 300;

constexpr unsigned call_bit(Op op) { return 1U << static_cast<int>(op); }
constexpr unsigned all_calls = call_bit(Op::size) | call_bit(Op::look) | call_bit(Op::place);

/// Notes the calls, and sees by Brent's method when the machine comes back to a state that it was in. If the board has
/// not changed in between, it never will, and no new call will run.
struct SoloWatcher {
  unsigned calls = 0;
  Machine saved{{}, -1};
  std::int64_t laps = 0;
  bool stuck = false;

  void called(const Instruction& call, const Machine& /*after*/, int /*cell*/) { calls |= call_bit(call.op); }

  bool stop_at_jump(const Machine& machine, int target) {
    stuck = target == saved.next && std::memcmp(machine.r, saved.r, sizeof(saved.r)) == 0;
    ++laps;
    if ((laps & (laps - 1)) == 0) {
      saved = machine;
      saved.next = target;
    }
    return stuck;
  }
};

/// The board with the share `1 / one_in` of its empty cells marked, by both sides in turn.
Board part_filled(Board board, int one_in, Stream random) {
  std::vector<int> cells = board.empty_cells();
  const std::size_t marks =
      std::min(cells.size() - 1, std::max<std::size_t>(1, cells.size() / static_cast<std::size_t>(one_in)));
  for (std::size_t i = 0; i < marks; ++i) {
    std::swap(cells[i], cells[i + random.below(cells.size() - i)]);
    board[cells[i]] = mark_of(static_cast<int>(i % 2));
  }
  return board;
}

}  // namespace

Solo run_alone(const Program& classic, Board board, int enough) {
  const ClassicCode code = classic_code(classic, board.size);
  Machine machine{};
  SoloWatcher watcher;
  Solo solo;
  for (std::int64_t turn = 0; turn < board.size.cells() && !watcher.stuck && !(solo.calls && solo.filled >= enough);
       ++turn) {
    const Turn result = run_turn(code, machine, BoardView{board, Mark::x}, watcher);
    solo.instructions += result.instructions;
    solo.calls = watcher.calls == all_calls;
    if (result.cell == no_cell) continue;
    board[result.cell] = Mark::x;
    ++solo.filled;
    watcher = {watcher.calls};
  }
  return solo;
}

/// How a classic program did on all the trials.
struct Filters::Showing {
  bool calls = true;
  bool fills = true;
  int filled = 0;  ///< No more than is needed of each.
  bool enough = true;
};

Filters::Filters(const EvolutionOptions& options, const Referee& referee) : options_(options), referee_(referee) {
  // Arenas that differ from game to game play no part in the filters.
  const Board empty = options.game.draw_arena ? Board{options.game.board} : options.game.empty_board();
  const bool rater = options.players == Kind::rater;
  trials_.push_back({empty, options.min_fill});
  for (int i = 0; i < options.filter_trials + (rater ? 1 : 0); ++i) {
    Board board = part_filled(empty, rater ? 2 : 4, Stream(options.seed, Purpose::filter_board, {i}));
    const auto needed = divide_up(std::int64_t{options.min_fill} * board.count(Mark::empty), empty.count(Mark::empty));
    trials_.push_back({std::move(board), static_cast<int>(needed)});
  }
}

Filters::Showing Filters::show(const Program& classic, std::int64_t& work) const {
  work += overhead;
  unsigned present = 0;
  for (const Instruction& instruction : classic.code) present |= call_bit(instruction.op);
  if ((present & all_calls) != all_calls) return {.calls = false};
  Showing showing;
  for (const Trial& trial : trials_) {
    const Solo solo = run_alone(classic, trial.board, trial.needed);
    work += solo.instructions;
    if (!solo.calls) return {.calls = false};
    showing.fills = showing.fills && solo.filled > 0;
    showing.enough = showing.enough && solo.filled >= trial.needed;
    showing.filled += std::min(solo.filled, trial.needed);
  }
  return showing;
}

/// A rater reads the board if marks change how it ranks the cells that stay empty. To have a `look` is not enough.
Verdict Filters::judge_rater(Program program) const {
  const std::int64_t work = 30 * overhead + 20 * std::int64_t{options_.game.cells()} * std::ssize(trials_);
  const Program live = without_dead_code(program);
  if (std::ranges::count(live.code, Op::look_plane, &Instruction::op) == 0) return {0, work};
  const Player player(program);
  const std::vector<std::int16_t> blank = referee_.ratings(player, trials_[0].board, Mark::x);
  for (const Trial& trial : std::span(trials_).subspan(1)) {
    const std::vector<std::int16_t> seen = referee_.ratings(player, trial.board, Mark::x);
    const std::vector<int> cells = trial.board.empty_cells();
    const auto change = [&](int cell) {
      return seen[static_cast<std::size_t>(cell)] - blank[static_cast<std::size_t>(cell)];
    };
    if (std::ranges::all_of(cells, [&](int cell) { return change(cell) == change(cells[0]); })) return {0, work};
  }
  return {3, work, std::move(program)};
}

Verdict Filters::judge(Program program, Stream& random) const {
  if (program.kind == Kind::rater) return judge_rater(std::move(program));
  std::int64_t work = 0;
  Showing best = show(program, work);
  if (!best.calls || !best.fills) return {best.calls ? 1 : 0, work};
  Program mutant;
  for (int tried = 0; tried < options_.tries && !best.enough && work < patience / 8; ++tried) {
    mutant = program;
    mutate(mutant, options_.mutation, random);
    if (const Showing showing = show(mutant, work); showing.calls && showing.filled >= best.filled) {
      best = showing;
      std::swap(program, mutant);
    }
  }
  return {best.enough ? 3 : 2, work, std::move(program)};
}

std::vector<Program> Filters::sift(FilterCounts& counts, std::int64_t wanted, const Team& team) const {
  // About what is still wanted, at the rate so far; but little enough to end soon.
  const std::int64_t cells = options_.game.cells();
  const std::int64_t most = team.threads * std::clamp<std::int64_t>((1 << 20) / (cells * cells), 1, 2048);
  const std::int64_t expected = wanted * (counts.generated + 8) / (counts.passed_min_fill + 1);
  const Portion own = team.portion(std::min(expected, most));
  std::vector<Verdict> verdicts(static_cast<std::size_t>(own.count));
  parallel_each(own.count, [&](std::int64_t i) {
    Stream random(options_.seed, Purpose::candidate, {counts.generated + own.first + i});
    verdicts[static_cast<std::size_t>(i)] =
        judge(random_program(options_.players, options_.rules, options_.mutation.max_length, random), random);
  });
  Message judged;
  for (const Verdict& verdict : verdicts) {
    judged.put(verdict.filters_passed).put(verdict.work);
    if (verdict.filters_passed == 3) put_program(judged, verdict.program);
  }

  std::vector<Program> passed;
  for (Message& some : team.exchange(std::move(judged))) {
    while (!some.used_up() && std::ssize(passed) < wanted) {
      const int filters_passed = some.take<int>();
      ++counts.generated;
      counts.passed_calls += filters_passed >= 1 ? 1 : 0;
      counts.passed_one_cell += filters_passed >= 2 ? 1 : 0;
      counts.wasted += some.take<std::int64_t>();
      if (filters_passed == 3) {
        ++counts.passed_min_fill;
        counts.wasted = 0;
        passed.push_back(take_program(some));
      }
      if (counts.wasted > patience) give_up(counts);
    }
  }
  return passed;
}

void Filters::give_up(const FilterCounts& counts) const {
  if (options_.players == Kind::rater) {
    refuse("no more raters pass the filter: {} of {} read the board; use a larger --board or fewer --filter-trials",
           counts.passed_min_fill, counts.generated);
  }
  refuse("no more programs pass the filters: of {}, {} ran all three calls, {} filled a cell and {} filled {}; {}",
         counts.generated, counts.passed_calls, counts.passed_one_cell, counts.passed_min_fill,
         counted(options_.min_fill, "cell"),
         counts.passed_one_cell > 0 ? "lower --min-fill, or raise --tries, --fuel or --max-length"
                                    : "raise --fuel or --max-length");
}

}  // namespace doline
