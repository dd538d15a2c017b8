#include "run/sweep/sweep_orders.hpp"

#include "cave/sweep/sweep_caves.hpp"

namespace doline {
namespace {

enum class SweepOrder { begin, wave };

}  // namespace

void order_sweep(const Team& team, const SweepPlan& plan) {
  SweepOptions options = plan.options;
  Message order;
  put_settings(order.put(SharedJob::sweep).put(SweepOrder::begin), settings_of(options));
  give_order(team, order);
}

void order_wave(const Team& team, Portion caves) {
  give_order(team, Message().put(SharedJob::sweep).put(SweepOrder::wave).put(caves));
}

void SweepFollower::obey(Message& order, const Team& team, const Context& context) {
  if (order.take<SweepOrder>() == SweepOrder::begin) {
    SweepOptions options;
    take_settings(order, settings_of(options));
    plan_.emplace(options);
    return;
  }
  const auto [first, count] = order.take<Portion>();
  std::vector<std::int64_t> results = sweep_caves(plan_.value(), first, count, context, team);
  pool_results(*plan_, results, team);
}

}  // namespace doline
