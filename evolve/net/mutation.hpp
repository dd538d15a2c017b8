// Where nets come from: founders, and children that keep what their parents learnt.
#pragma once

#include "evolve/kind/edits.hpp"
#include "evolve/net/net.hpp"

namespace doline {

[[nodiscard]] Architecture founder_architecture(const EvolutionOptions& options);

/// With small random weights.
[[nodiscard]] Net founder_net(std::shared_ptr<const Layout> layout, int line, Stream& random);

/// If the two are relatives of one width, each table that both have becomes the mean of theirs.
void blend(Net& net, const Net& donor);

/// Changes one thing that learning cannot. The net may grow to `most_weights`, and moves as before if it does.
Edit mutate(Net& net, std::int64_t most_weights, Stream& random);

}  // namespace doline
