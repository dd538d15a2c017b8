// An evolution among ranks: what the first one orders, and how the others obey.
#pragma once

#include "evolve/population/evolver.hpp"
#include "run/base/orders.hpp"

namespace doline {

void order_evolution(const Team& team, const Evolution& state);
void order_advance(const Team& team, std::int64_t generations);
void order_gather(const Team& team);

class EvolutionFollower {
 public:
  void obey(Message& order, const Team& team, const Context& context);

 private:
  Evolution state_;
  std::optional<Evolver> evolver_;
};

}  // namespace doline
