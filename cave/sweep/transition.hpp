// From the critical rows of one curve to its Transition.
#pragma once

#include <vector>

#include "cave/sweep/sweep_rows.hpp"

namespace doline {

/// Of a monotone rule.
[[nodiscard]] CriticalFills critical_fills_of(SweepRow row);

/// Each sample of a monotone rule has its own critical fills, and the transition is how they are spread.
class ExactTransition {
 public:
  void add(SweepRow row);
  [[nodiscard]] Transition finish(Lattice lattice = {});

 private:
  std::vector<std::uint32_t> wraps_;  ///< Levels: each sample's two ways, side by side.
  std::vector<std::uint32_t> spans_;
};

/// Any other rule is known only at the fills that were tried. These are the counts of samples at one.
struct FillTally {
  double fill = 0;
  std::int64_t samples = 0;
  std::int64_t wraps = 0;    ///< One that wraps both ways counts twice.
  std::int64_t one_way = 0;  ///< Those that wrap one way and not the other.
  std::int64_t spans = 0;

  [[nodiscard]] double wrap_share() const { return static_cast<double>(wraps) / static_cast<double>(2 * samples); }
  [[nodiscard]] double span_share() const { return static_cast<double>(spans) / static_cast<double>(samples); }
};

/// By rising fill.
using FillTallies = std::vector<FillTally>;

[[nodiscard]] FillTallies empty_tallies(const std::vector<double>& fills);
void add_sample(FillTallies& tallies, SweepRow row);

/// The first transition in which the floor stops wrapping.
[[nodiscard]] Transition swept_transition(const FillTallies& tallies, Lattice lattice = {});

/// The middles of the steps that are too coarse to follow that transition, in rising order.
[[nodiscard]] std::vector<double> fills_to_resolve(const FillTallies& tallies, Lattice lattice = {});

}  // namespace doline
