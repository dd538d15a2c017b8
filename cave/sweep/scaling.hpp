// From the transitions of finite caves to the threshold of an endless one. docs/thresholds.md has the method.
#pragma once

#include "cave/sweep.hpp"

namespace doline {

/// At the threshold, a large square torus wraps a given way with this chance, whatever the rule.
inline constexpr double critical_wrapping = 0.521058290;

/// Sets its `fill` and `nu`, and marks the sizes that it used. They are in order. A transition that drifts with the
/// size gets neither.
void extrapolate(PercolationThreshold& threshold);

}  // namespace doline
