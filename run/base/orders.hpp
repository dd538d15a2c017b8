// Sharing a job among ranks. The first rank runs it as one process would: it alone reads, writes and prints. Before
// each piece of work it gives an order, and then all ranks do their part of that piece. A communicator of one gives no
// orders.
#pragma once

#include "kernels/exec/communicator.hpp"
#include "settings/types.hpp"

namespace doline {

/// Every order begins with one, which tells the other ranks who is to read the rest.
enum class SharedJob { sweep, evolution, study };

void give_order(const Communicator& communicator, const Message& order);
[[nodiscard]] Message next_order(const Communicator& communicator);

void put_settings(Message& message, const Settings& settings);

/// Into the same list of settings, at their defaults.
void take_settings(Message& message, const Settings& settings);

}  // namespace doline
