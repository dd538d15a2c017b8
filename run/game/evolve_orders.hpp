// An evolution among ranks: what the first one orders, and how the others obey.
#pragma once

#include "evolve/population/evolver.hpp"
#include "run/base/orders.hpp"

namespace doline {

void order_evolution(const Communicator& communicator, const Evolution& state);
void order_advance(const Communicator& communicator, std::int64_t generations);
void order_gather(const Communicator& communicator);

class EvolutionFollower {
 public:
  void obey(Message& order, const Communicator& communicator, const Context& context);

 private:
  Evolution state_;
  std::optional<Evolver> evolver_;
};

}  // namespace doline
