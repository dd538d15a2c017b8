// Training nets by TD(lambda), in games that each plays with itself.
#pragma once

#include "evolve/net/net.hpp"

namespace doline {

/// Training games come in batches of this many, which may all be played before any is learnt from.
inline constexpr int training_batch = 16;

/// Replaces each member with what it has become after that many games. If it throws Interrupted, it may have replaced
/// some.
void train_nets(const Trainees& members, int games, double learning_rate, const TrainingBoard& board,
                const Context& context);

}  // namespace doline
