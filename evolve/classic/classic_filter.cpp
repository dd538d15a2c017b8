#include "evolve/classic/classic_filter.hpp"

#include <algorithm>
#include <cstring>

#include "evolve/classic/automaton.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

constexpr unsigned call_bit(Op op) { return 1U << static_cast<int>(op); }
constexpr unsigned all_calls = call_bit(Op::size) | call_bit(Op::look) | call_bit(Op::place);

/// A structured mutation takes as long as this many instructions.
constexpr std::int64_t structured_mutation_work = 8000;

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

/// `run_turn`'s view of a plain board, for x.
struct BoardView {
  const Board& board;

  [[nodiscard]] bool taken(int cell) const { return board[cell] != Mark::empty; }
  [[nodiscard]] int owner(int cell) const { return static_cast<int>(board[cell]); }  // `Mark` has the same order.
};

}  // namespace

Solo run_alone(const Program& classic, Board board, int enough, Variant variant, std::int64_t most_wasted) {
  const ClassicCode code = classic_code(classic, board.size);
  Machine machine{};
  SoloWatcher watcher;
  Solo solo;
  std::int64_t wasted = 0;
  for (std::int64_t turn = 0; turn < board.size.cells() && !watcher.stuck && !(solo.calls && solo.filled >= enough);
       ++turn) {
    const Turn result = run_turn(code, machine, BoardView{board}, watcher);
    solo.instructions += result.instructions;
    solo.calls = watcher.calls == all_calls;
    if (result.out_of_fuel && (wasted += result.instructions) > most_wasted) break;
    if (result.cell == no_cell) continue;
    board[landing_cell(board, result.cell, variant)] = Mark::x;
    ++solo.filled;
    watcher = {watcher.calls};
  }
  return solo;
}

/// How a classic program did on all the trials.
struct ClassicFilter::TrialResults {
  bool calls = true;
  bool fills = true;
  int filled = 0;  ///< No more than is needed of each.
  bool enough = true;
};

ClassicFilter::TrialResults ClassicFilter::show(const Program& classic, std::int64_t& work) const {
  work += filter_overhead;
  unsigned present = 0;
  for (const Instruction& instruction : classic.code) present |= call_bit(instruction.op);
  if ((present & all_calls) != all_calls) return {.calls = false};
  // Structured mutations come with much fuel, which a stuck program would burn in each turn of a large board.
  const std::int64_t most_wasted = options_.mutation.kind == Mutations::structured ? 1 << 20 : INT64_MAX;
  TrialResults results;
  for (const Trial& trial : trials_) {
    const Solo solo = run_alone(classic, trial.board, trial.needed, options_.game.variant, most_wasted);
    work += solo.instructions;
    if (!solo.calls) return {.calls = false};
    results.fills = results.fills && solo.filled > 0;
    results.enough = results.enough && solo.filled >= trial.needed;
    results.filled += std::min(solo.filled, trial.needed);
  }
  return results;
}

Verdict ClassicFilter::judge(Program program, Stream& random) const {
  std::int64_t work = 0;
  TrialResults best = show(program, work);
  if (!best.calls) return {0, work};
  if (!best.fills) return {1, work};
  Program mutant;
  int tried = 0;
  for (; tried < options_.tries && !best.enough && work < filter_patience / 8; ++tried) {
    mutant = program;
    kind_.mutate(mutant, options_.mutation, random);
    if (const TrialResults results = show(mutant, work); results.calls && results.filled >= best.filled) {
      best = results;
      std::swap(program, mutant);
    }
  }
  if (options_.mutation.kind == Mutations::structured) work += tried * structured_mutation_work;
  if (!best.enough) return {2, work};
  return {all_filters, work, kind_.policy_of(std::move(program))};
}

std::string ClassicFilter::failure(const FilterCounts& counts) const {
  const char* mend = counts.passed_one_cell > 0 ? "lower `min_fill`, or raise `tries`, `fuel` or `max_length`"
                                                : "raise `fuel` or `max_length`";
  return phrase(
      "no more programs pass the filters: of {}, {} ran all three calls, {} filled a cell and {} filled {}; {}",
      counts.generated, counts.passed_calls, counts.passed_one_cell, counts.passed_min_fill,
      counted(options_.min_fill, "cell"), marked(mend));
}

}  // namespace doline
