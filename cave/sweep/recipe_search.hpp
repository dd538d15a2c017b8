// Finding the recipes whose caves resemble a given one.
//
// As its fill rises, a rule's texture moves along a curve. The search tries each rule at some fills, joins those points
// by lines, and finds where they come nearest to the example. Each further round keeps the best rules, and tries them
// on more cells and in a narrower range of fills.
#pragma once

#include "cave/sweep/sweep_plan.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

struct Resemblance {
  Recipe recipe;  ///< Of the example's size.
  double distance = 0;
};

struct FoundRecipes {
  std::vector<Resemblance> best;  ///< Best first, and each rule only once.
  double usual_distance = 0;      ///< Between two caves of the best recipe.
  bool is_close = false;          ///< The example could be one of those, or nearly so.
};

/// The smallest width and height of an example.
inline constexpr std::int64_t least_example_side = 8;

/// Searches the plan's rules and steps, at any fill within the range of its fills. The example has its lattice. It
/// polls the context.
[[nodiscard]] FoundRecipes find_recipes(const BitGrid& example, const SweepPlan& plan, const Context& context);

}  // namespace doline
