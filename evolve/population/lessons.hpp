// The part of a generation in which players learn.
#pragma once

#include "evolve/play/referee.hpp"
#include "evolve/population/island.hpp"

namespace doline {

/// Each member plays `options.lessons` games with itself, and becomes what it has learnt. If it throws Interrupted,
/// some may have done so.
void give_lessons(Archipelago own, const EvolutionOptions& options, std::int64_t generation, const Referee& referee,
                  const Context& context);

}  // namespace doline
