#include "run/ranks/follower.hpp"

#include <fmt/ranges.h>

#include "kernels/base/refuse.hpp"
#include "kernels/devices.hpp"
#include "run/game/evolve_orders.hpp"
#include "run/study/worker_pool.hpp"
#include "run/sweep/sweep_orders.hpp"

namespace doline {
namespace {

[[noreturn]] void serve_orders(const Communicator& communicator, const Context& context) {
  SweepFollower sweep;
  EvolutionFollower evolution;
  StudyFollower study;
  while (true) {
    Message order = next_order(communicator);
    switch (order.take<SharedJob>()) {
      case SharedJob::sweep: sweep.obey(order, communicator, context); break;
      case SharedJob::evolution: evolution.obey(order, communicator, context); break;
      case SharedJob::study: study.obey(order, communicator, context); break;
    }
  }
}

std::string joined(const std::vector<std::string>& words) { return fmt::format("{}", fmt::join(words, {"\0", 1})); }

}  // namespace

void order_start(const Communicator& communicator, const std::vector<std::string>& words, int threads,
                 std::optional<Isa> isa, Device device) {
  if (communicator.size == 1) return;
  const std::vector<Message> all =
      communicator.exchange(Message().put(threads).put(communicator.threads).put(isa).put(device));
  for (std::size_t rank = 1; rank < all.size(); ++rank) {
    if (all[rank].bytes != joined(words)) {
      refuse("rank {} was given other arguments than rank 0; ranks share one job, so start separate jobs without MPI",
             rank);
    }
  }
}

void follow_orders(Communicator communicator, const std::vector<std::string>& words) {
  Message own;
  own.bytes = joined(words);
  Message start = std::move(communicator.exchange(own).front());
  const int threads = start.take<int>();
  communicator.threads = start.take<int>();
  const Isa isa = start.take<std::optional<Isa>>().value_or(best_isa());
  const Context context{.isa = isa, .device = resolved(start.take<Device>(), communicator.rank_on_node)};
  with_threads(threads > 0 ? threads : usual_threads(), [&] { serve_orders(communicator, context); });
  fail("a rank stopped responding to rank 0");
}

}  // namespace doline
