#include "evolve/rater/rater_filter.hpp"

#include <algorithm>

#include "evolve/rater/liveness.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

Verdict RaterFilter::judge(Program program) const {
  const std::int64_t work = 30 * filter_overhead + 20 * std::int64_t{options_.game.cells()} * std::ssize(trials_);
  if (std::ranges::count(live_part(program).code, Op::look_plane, &Instruction::op) == 0) return {0, work};
  const PolicyPtr player = kind_.policy_of(std::move(program));
  const std::vector<std::int16_t> blank = rate_(player, trials_[0].board);
  for (const Trial& trial : std::span(trials_).subspan(1)) {
    const std::vector<std::int16_t> seen = rate_(player, trial.board);
    const std::vector<int> cells = trial.board.empty_cells();
    const auto change = [&](int cell) {
      return seen[static_cast<std::size_t>(cell)] - blank[static_cast<std::size_t>(cell)];
    };
    if (std::ranges::all_of(cells, [&](int cell) { return change(cell) == change(cells[0]); })) return {0, work};
  }
  return {all_filters, work, player};
}

std::string RaterFilter::failure(const FilterCounts& counts) const {
  return phrase(
      "no more raters pass the filter: {} of {} depend on the board; use a larger `board` or fewer `filter_trials`",
      counts.passed_min_fill, counts.generated);
}

}  // namespace doline
