// The figures that a sweep averages over its samples, and how each follows from a cave's row.
#pragma once

#include <array>

#include "cave/sweep/sweep_rows.hpp"

namespace doline {

/// What a cave does under `settle`. One that dies comes to rest as all floor or all wall, and one that boils does not
/// settle at all.
inline constexpr std::array behavior_names{"dies", "freezes", "cycles", "boils"};

// The places of the figures that other code needs. The last is there only with `measure`.
inline constexpr std::size_t wall_share_figure = 0;
inline constexpr std::size_t interesting_figure = 1;
inline constexpr std::size_t connected_figure = 4;

[[nodiscard]] std::vector<std::string> figure_names(const SweepPlan& plan);

/// Replaces `figures` by those of one cave of that curve. One that it does not have is not a number.
void find_figures(const SweepPlan& plan, const CurveKey& curve, SweepRow row, std::vector<double>& figures);

/// Throws InputError unless a user's figure can have that name in every format.
void check_observed_name(const std::string& name);

}  // namespace doline
