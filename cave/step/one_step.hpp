// One step of a grid on any lattice, on the CPU's threads.
#pragma once

#include "cave/recipe.hpp"
#include "kernels/bit_grid.hpp"
#include "kernels/isa.hpp"

namespace doline {

/// The stage has one step, and `to` is another grid of the same size.
void step_once(Isa isa, const BitGrid& from, const Stage& stage, Edge edge, BitGrid& to);

}  // namespace doline
