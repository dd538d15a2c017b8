// A net's lessons.
#pragma once

#include "evolve/net/net.hpp"

namespace doline {

/// The classroom must outlive it.
[[nodiscard]] std::unique_ptr<Pupil> net_pupil(Net net, const Classroom& classroom);

}  // namespace doline
