// The life of every rank but the first. run/base/orders.hpp has the scheme.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernels/exec/communicator.hpp"

namespace doline {

/// How the other ranks work from now on: 0 threads or no instruction set leaves it to each, and each finds its own
/// `device`. Throws InputError if a rank
/// was started with other `words`.
void order_start(const Communicator& communicator, const std::vector<std::string>& words, int threads,
                 std::optional<Isa> isa, Device device);

/// What every rank but the first does, until an exchange throws.
[[noreturn]] void follow_orders(Communicator communicator, const std::vector<std::string>& words);

}  // namespace doline
