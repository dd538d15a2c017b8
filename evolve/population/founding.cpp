#include "evolve/population/founding.hpp"

#include <algorithm>

#include "evolve/play/kinds.hpp"
#include "evolve/population/island.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

Founding::Founding(const EvolutionOptions& options, const Referee& referee) : options_(options) {
  const auto rate = [&referee](const PolicyPtr& player, const Board& board) {
    return referee.ratings(player, board, Mark::x);
  };
  filter_ = kind_of(options.players).filter(options, rate);
}

std::vector<Player> Founding::next_batch(FilterCounts& counts, std::int64_t wanted,
                                         const Communicator& communicator) const {
  // A batch is small enough to end soon.
  const std::int64_t cells = options_.game.cells();
  const std::int64_t most = communicator.threads * std::clamp<std::int64_t>((1 << 20) / (cells * cells), 1, 2048);
  const Slice own = communicator.slice(std::min(filter_->batch_size(counts, wanted, communicator.threads), most));
  std::vector<Verdict> verdicts(static_cast<std::size_t>(own.count));
  parallel_each(own.count, [&](std::int64_t i) {
    Stream random(options_.seed, Purpose::candidate, {counts.generated + own.first + i});
    verdicts[static_cast<std::size_t>(i)] = filter_->judge_new(random);
  });
  Message judged;
  for (const Verdict& verdict : verdicts) {
    judged.put(verdict.filters_passed).put(verdict.work);
    if (verdict.filters_passed == all_filters) put_player(judged, verdict.policy, options_);
  }

  std::vector<Player> passed;
  for (Message& some : communicator.exchange(std::move(judged))) {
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
