#include "cave/sweep/refine.hpp"

#include <algorithm>
#include <iterator>

#include "cave/step/tiles.hpp"
#include "cave/sweep/sweep_lists.hpp"

namespace doline {
namespace {

/// Near a fill of 0 or 1 a cave grows from rare specks, and its transitions lie at like ratios of their density, not at
/// like distances. Under 8,0 the floor is cut only over a ratio of 1.3, and this puts two fills within that.
constexpr double scouting_ratio = 1.125;

/// That many samples show a dip to one half nearly always as a share below `dipping_share`.
constexpr std::int64_t scouting_samples = 16;
constexpr double dipping_share = 0.8;

/// No checkpoint keeps this work, so an added fill takes samples only up to that many cells: a second or two.
constexpr std::int64_t most_cells_at_a_fill = 1 << 30;

constexpr int most_halvings = 12;

/// Fills whose distances from 0, and from 1, grow by the ratio. Specks that can reach only a quarter of the cave
/// cannot cut its floor, so they start there.
std::vector<double> scouting_fills(std::int64_t reach, std::int64_t side) {
  const auto across = static_cast<double>(std::min(2 * reach + 1, side));
  std::vector<double> fills;
  double density = 0.25 / (across * across);
  while (density < 0.5) {
    fills.insert(fills.end(), {density, 1 - density});
    density *= scouting_ratio;
  }
  std::ranges::sort(fills);
  return fills;
}

/// Whether that fill lies in a step that is longer than those of the scouting fills near it.
bool is_in_a_long_step(double fill, const FillTallies& tallies) {
  const auto after = std::ranges::upper_bound(tallies, fill, {}, &FillTally::fill);
  if (after == tallies.begin() || after == tallies.end()) return false;
  return after->fill - std::prev(after)->fill > (scouting_ratio - 1) * std::min(fill, 1 - fill);
}

}  // namespace

FillRefiner::FillRefiner(SweepPlan plan, const Context& context)
    : samples_(plan.options.samples), trial_(std::move(plan)), context_(context) {}

void FillRefiner::refine(const Stage& stage, std::vector<SweptSize>& sizes) {
  trial_.rules = {stage.rule};
  trial_.steps = {stage.steps};
  const std::vector<double> dips = hidden_dips(sizes.back());
  for (SweptSize& size : sizes) {
    add_fills(size, dips);
    for (int halving = 0; halving < most_halvings; ++halving) {
      if (!add_fills(size, fills_to_resolve(size.tallies, trial_.lattice()))) break;
    }
  }
}

FillTallies FillRefiner::try_fills(std::int64_t side, const std::vector<double>& fills, std::int64_t samples) {
  if (fills.empty()) return {};
  trial_.sizes = {trial_.size_with_side(side)};
  trial_.fills = fills;
  trial_.samples = trial_.options.samples = std::min(samples, samples_);
  FillTallies tallies = empty_tallies(fills);
  sweep_rows(
      trial_, {0, trial_.critical_rows()}, [&](SweepRow row) { add_sample(tallies, row); }, context_.only_cancelling());
  return tallies;
}

/// The floor may stop percolating and start again within one step. A few samples look for that before the first
/// transition that the swept fills show, and this gives the fills at and beside which they seldom wrap.
std::vector<double> FillRefiner::hidden_dips(const SweptSize& size) {
  const Recipe recipe = trial_.recipe_of_curve(0);
  const double seen = swept_transition(size.tallies, trial_.lattice()).wrapping.value_or(Estimate{1}).value;
  std::vector<double> fills = scouting_fills(reach_of(stages_between(recipe, 0, recipe.total_steps())), size.side);
  std::erase_if(fills, [&](double fill) { return fill > seen || !is_in_a_long_step(fill, size.tallies); });
  const FillTallies scouted = try_fills(size.side, fills, scouting_samples);

  std::vector<double> dips;
  const auto dips_at = [&](std::size_t i) { return i < scouted.size() && scouted[i].wrap_share() < dipping_share; };
  for (std::size_t i = 0; i < scouted.size(); ++i) {
    if (dips_at(i) || dips_at(i + 1) || (i > 0 && dips_at(i - 1))) dips.push_back(scouted[i].fill);
  }
  return dips;
}

/// Of rising fills. Returns whether any was new.
bool FillRefiner::add_fills(SweptSize& size, const std::vector<double>& fills) {
  std::vector<double> fresh;
  for (const double exact : fills) {
    const double fill = rounded_fill(exact);
    const bool known = std::ranges::binary_search(size.tallies, fill, {}, &FillTally::fill);
    if (!known && (fresh.empty() || fresh.back() != fill)) fresh.push_back(fill);
  }
  const std::int64_t samples =
      std::max(scouting_samples, most_cells_at_a_fill / trial_.size_with_side(size.side).cells());
  std::ranges::copy(try_fills(size.side, fresh, samples), std::back_inserter(size.tallies));
  std::ranges::sort(size.tallies, {}, &FillTally::fill);
  return !fresh.empty();
}

}  // namespace doline
