// A hint at the fills that a recipe needs.
#pragma once

#include "cave/sweep/curves.hpp"

namespace doline {

/// A quick estimate of the fills at which the recipe's stages give interesting caves, at its size and edge.
[[nodiscard]] std::vector<Interval> interesting_fills(Recipe recipe, const Context& context = {});

}  // namespace doline
