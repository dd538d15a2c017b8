#include "cave/sweep/figures.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

/// The names of doline's own columns and fields, apart from those that `check_observed_name` knows by their form.
constexpr std::string_view taken_names =
    "rule width height depth steps fill sample samples seed curve walls wall_share wall_share_sd interesting_share "
    "regions "
    "largest_region connected_share islands perimeter spans second_moment histogram mean_region correlation_length "
    "activity period dies freezes cycles boils behavior intervals percolation percolation_error threshold "
    "threshold_error nu nu_error crossing collapse map region_sizes";

std::size_t behavior_of(std::int64_t period, bool is_uniform) {
  if (period == 1) return is_uniform ? 0 : 1;
  return period > 1 ? 2 : 3;
}

}  // namespace

std::vector<std::string> figure_names(const SweepPlan& plan) {
  std::vector<std::string> names = sample_fields(plan);
  if (plan.layout.period) {
    names.erase(names.begin() + static_cast<std::ptrdiff_t>(*plan.layout.period));
    names.insert(names.end(), behavior_names.begin(), behavior_names.end());
  }
  names[walls_field] = "interesting_share";
  names.insert(names.begin(), "wall_share");
  if (plan.options.measure) names.insert(names.begin() + connected_figure, "connected_share");
  return names;
}

void find_figures(const SweepPlan& plan, const CurveKey& curve, SweepRow row, std::vector<double>& figures) {
  const SweepOptions& options = plan.options;
  const RowLayout& layout = plan.layout;
  const std::int64_t floor = curve.size.cells() - row[walls_field];
  const double share = static_cast<double>(row[walls_field]) / static_cast<double>(curve.size.cells());
  const double connected =
      options.measure && floor > 0 ? static_cast<double>(row[largest_field]) / static_cast<double>(floor) : 0;
  const bool interesting =
      share >= options.band_low && share <= options.band_high && connected >= options.min_connected;
  figures.resize(2);
  figures[wall_share_figure] = share;
  figures[interesting_figure] = interesting ? 1 : 0;
  for (std::size_t field = regions_field; field < layout.counts; ++field) {
    if (figures.size() == connected_figure) figures.push_back(connected);
    figures.push_back(static_cast<double>(row[field]));
  }
  for (const std::int64_t bits : row.subspan(layout.first_real)) figures.push_back(std::bit_cast<double>(bits));
  if (!layout.period) return;

  const std::size_t own = behavior_of(row[*layout.period], floor == 0 || row[walls_field] == 0);
  for (std::size_t behavior = 0; behavior < behavior_names.size(); ++behavior) {
    const double has_it = behavior == own ? 1 : 0;
    figures.push_back(curve.stage.steps == settle ? has_it : std::numeric_limits<double>::quiet_NaN());
  }
}

void check_observed_name(const std::string& name) {
  constexpr std::size_t longest_name = 100;
  // A slash would start a group in HDF5, and a spreadsheet takes some first signs for a formula.
  if (name.empty() || name.size() > longest_name || name != printable(name) || name.find('/') != std::string::npos ||
      name.find_first_of("=+-@. ") == 0 || name.back() == ' ') {
    refuse("{} is not a valid name for a metric; use up to {} letters, digits, spaces and underscores", in_quotes(name),
           longest_name);
  }
  if (std::ranges::count(split(taken_names, ' '), name) > 0 || name.starts_with("regions_of_") || name.ends_with("_se"))
    refuse("{} is the name of one of doline's own metrics; choose another", in_quotes(name));
}

}  // namespace doline
