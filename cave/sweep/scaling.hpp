// From the transitions of finite caves to the threshold of an endless one. docs/thresholds.md has the method.
#pragma once

#include "cave/sweep.hpp"

namespace doline {

/// What the floor of a large torus with equal sides does at its threshold, whatever the rule.
struct CriticalWrapping {
  double chance;   ///< That it wraps a given way, across or down.
  double scatter;  ///< The standard deviation of the share of those two ways that it wraps.
  double slope;    ///< Of the chance against the fill, times the transition's width, if that has a normal shape.
};

/// The chances in two dimensions are from Pinson's formula. As many rows as columns of hexagons make a rectangle of
/// 2 by the root of 3. That in three is from Wang, Zhou, Zhang, Garoni and Deng (2013).
[[nodiscard]] constexpr CriticalWrapping critical_wrapping(Lattice lattice) {
  if (lattice.is_3d()) return {0.2578, 0.38, 0.828};
  return {lattice.is_hex() ? 0.520326726 : 0.521058290, 0.406, 1.022};
}

/// Sets its `fill` and `nu`, and marks the sizes that it used. They are in order. A transition that drifts with the
/// size gets neither.
void extrapolate(PercolationThreshold& threshold);

}  // namespace doline
