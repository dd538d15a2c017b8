// Finding the fill that a recipe needs.
#pragma once

#include "cave/sweep/curves.hpp"

namespace doline {

/// The lowest fill, to 6 decimals, at which the recipe's cave has that wall share. A window, or a cave of over 2^22
/// cells, is judged by a sample of the seed's noise, so that all windows get the same fill. Throws InputError if no
/// fill does.
[[nodiscard]] double fill_for_wall_share(Recipe recipe, double share, const Context& context = {});

/// A quick estimate of the fills at which the recipe's stages give interesting caves.
[[nodiscard]] std::vector<Interval> interesting_fills(Recipe recipe, Isa isa = best_isa());

}  // namespace doline
