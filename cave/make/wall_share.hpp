// Finding the fill that gives a share of wall.
#pragma once

#include "cave/recipe.hpp"
#include "kernels/context.hpp"

namespace doline {

/// The fill at which the recipe's cave has that wall share. For a monotone recipe no fill comes closer. Another may
/// pass the share several times, and gets the last fill at which it rises through it, to 6 decimals.
///
/// A window is judged by a sample of the seed's noise, so that all windows get the same fill. So is a cave of over 2^32
/// cells, or 2^22 if the recipe is not monotone. Throws InputError if no fill gives the share.
[[nodiscard]] double fill_for_wall_share(Recipe recipe, double share, const Context& context = {});

}  // namespace doline
