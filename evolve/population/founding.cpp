#include "evolve/population/founding.hpp"

#include <algorithm>

#include "evolve/play/kinds.hpp"
#include "evolve/population/island.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

Founding::Founding(const EvolutionOptions& options, const Referee& referee) : options_(options) {
  const auto rate = [&referee](const Player& player, const Board& board) {
    return referee.ratings(player, board, Mark::x);
  };
  filter_ = kind_of(options.players).filter(options, rate);
}

std::vector<Player> Founding::sift(FilterCounts& counts, std::int64_t wanted, const Team& team) const {
  // About what is still wanted, at the rate so far; but little enough to end soon.
  const std::int64_t cells = options_.game.cells();
  const std::int64_t most = team.threads * std::clamp<std::int64_t>((1 << 20) / (cells * cells), 1, 2048);
  const std::int64_t expected = kind_of(options_.players).learns
                                    ? std::min<std::int64_t>(wanted, 4 * team.threads)
                                    : wanted * (counts.generated + 8) / (counts.passed_min_fill + 1);
  const Portion own = team.portion(std::min(expected, most));
  std::vector<Verdict> verdicts(static_cast<std::size_t>(own.count));
  parallel_each(own.count, [&](std::int64_t i) {
    Stream random(options_.seed, Purpose::candidate, {counts.generated + own.first + i});
    verdicts[static_cast<std::size_t>(i)] = filter_->judge_new(random);
  });
  Message judged;
  for (const Verdict& verdict : verdicts) {
    judged.put(verdict.filters_passed).put(verdict.work);
    if (verdict.filters_passed == all_filters) put_player(judged, verdict.player, options_);
  }

  std::vector<Player> passed;
  for (Message& some : team.exchange(std::move(judged))) {
    while (!some.used_up() && std::ssize(passed) < wanted) {
      const int filters_passed = some.take<int>();
      ++counts.generated;
      counts.passed_calls += filters_passed >= 1 ? 1 : 0;
      counts.passed_one_cell += filters_passed >= 2 ? 1 : 0;
      counts.wasted += some.take<std::int64_t>();
      if (filters_passed == all_filters) {
        ++counts.passed_min_fill;
        counts.wasted = 0;
        passed.push_back(take_player(some, options_));
      }
      if (counts.wasted > filter_patience) throw InputError(filter_->failure(counts));
    }
  }
  return passed;
}

}  // namespace doline
