// A sweep among ranks: what the first one orders, and how the others obey.
#pragma once

#include <optional>

#include "cave/sweep/block.hpp"
#include "run/base/orders.hpp"

namespace doline {

void order_sweep(const Communicator& communicator, const SweepPlan& plan);
void order_wave(const Communicator& communicator, Slice rows, Slice tasks);

class SweepFollower {
 public:
  void obey(Message& order, const Communicator& communicator, const Context& context);

 private:
  std::optional<SweepPlan> plan_;
  std::optional<Block> block_;
};

}  // namespace doline
