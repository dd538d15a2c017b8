// Rules under which more walls never lead to fewer.
#pragma once

#include <algorithm>
#include <span>

#include "cave/recipe.hpp"

namespace doline {

/// A threshold rule with D <= B + 1, and no sparse limit.
[[nodiscard]] inline bool is_monotone(const Stage& stage) {
  const auto rule = as_threshold(stage.rule);
  return rule && rule->d <= rule->b + 1 && stage.sparse < 0;
}

[[nodiscard]] inline bool is_monotone(std::span<const Stage> stages) {
  return std::ranges::all_of(stages, [](const Stage& stage) { return stage.steps == 0 || is_monotone(stage); });
}

}  // namespace doline
