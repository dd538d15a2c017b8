// Sharing a job among ranks. The first rank runs it as one process would: it alone reads, writes and prints. Before
// each piece of work it gives an order, and then all ranks do their part of that piece. A team of one gives no orders.
#pragma once

#include "cave/sweep/sweep_plan.hpp"
#include "evolve/population/evolution.hpp"

namespace doline {

/// How the other ranks work from now on: 0 threads or no instruction set leaves it to each. Throws InputError if a rank
/// was started with other `words`.
void order_start(const Team& team, const std::vector<std::string>& words, int threads, std::optional<Isa> isa);

void order_sweep(const Team& team, const SweepPlan& plan);
void order_wave(const Team& team, std::int64_t first, std::int64_t count);

void order_evolution(const Team& team, const Evolution& state);
void order_advance(const Team& team);
void order_gather(const Team& team);

/// What every rank but the first does, until an exchange throws.
[[noreturn]] void follow_orders(Team team, const std::vector<std::string>& words);

}  // namespace doline
