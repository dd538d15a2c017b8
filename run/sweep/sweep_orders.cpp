#include "run/sweep/sweep_orders.hpp"
#include "cave/sweep/sweep_settings.hpp"

namespace doline {
namespace {

enum class SweepOrder { begin, wave };

}  // namespace

void order_sweep(const Communicator& communicator, const SweepPlan& plan) {
  SweepOptions options = plan.options;
  Message order;
  put_settings(order.put(SharedJob::sweep).put(SweepOrder::begin), settings_of(options));
  give_order(communicator, order);
}

void order_wave(const Communicator& communicator, Slice rows, Slice tasks) {
  give_order(communicator, Message().put(SharedJob::sweep).put(SweepOrder::wave).put(rows).put(tasks));
}

void SweepFollower::obey(Message& order, const Communicator& communicator, const Context& context) {
  if (order.take<SweepOrder>() == SweepOrder::begin) {
    SweepOptions options;
    take_settings(order, settings_of(options));
    block_.reset();
    plan_.emplace(options);
    return;
  }
  const auto rows = order.take<Slice>();
  if (!block_ || block_->rows().first != rows.first || block_->rows().count != rows.count)
    block_.emplace(plan_.value(), rows, context.device);
  Yields yields = block_->run(order.take<Slice>(), context, communicator);
  pool(yields, communicator);
}

}  // namespace doline
