// Finding the fill that a recipe needs.
#pragma once

#include "cave/sweep/curves.hpp"

namespace doline {

/// The fill at which the recipe's cave has that wall share. For a monotone recipe no fill comes closer. Another may
/// pass the share several times, and gets the last fill at which it rises through it, to 6 decimals.
///
/// A window is judged by a sample of the seed's noise, so that all windows get the same fill. So is a cave of over 2^32
/// cells, or 2^22 if the recipe is not monotone. Throws InputError if no fill gives the share.
[[nodiscard]] double fill_for_wall_share(Recipe recipe, double share, const Context& context = {});

/// A quick estimate of the fills at which the recipe's stages give interesting caves, at its size and edge.
[[nodiscard]] std::vector<Interval> interesting_fills(Recipe recipe, const Context& context = {});

}  // namespace doline
