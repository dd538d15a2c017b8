#include "cave/sweep/fills.hpp"

#include <algorithm>
#include <cmath>

#include "cave/cave.hpp"
#include "cave/step/backend.hpp"
#include "cave/step/levels.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {
namespace {

/// Fills are tried as whole numbers of these parts, which are finer than the noise.
constexpr std::int64_t fill_parts = 10'000'000'000;
constexpr std::int64_t millionth = fill_parts / 1'000'000;

std::int64_t walls_at(Recipe recipe, double fill, const Context& context) {
  context.stop_if_cancelled();
  recipe.fill = fill;
  return backend_of(context).count(recipe, context).walls;
}

/// A fill, and how many walls too many it gives.
struct Shot {
  std::int64_t parts;
  double excess;

  [[nodiscard]] double fill() const { return static_cast<double>(parts) / fill_parts; }
};

/// Two shots, of which only `high` has reached the wanted walls.
struct Bracket {
  Shot low;
  Shot high;

  [[nodiscard]] Shot closer() const { return std::abs(low.excess) < std::abs(high.excess) ? low : high; }
};

struct FillSearch {
  const Recipe& recipe;
  double wanted;
  const Context& context;

  [[nodiscard]] Shot at(std::int64_t parts) const {
    return {parts, static_cast<double>(walls_at(recipe, Shot{parts, 0}.fill(), context)) - wanted};
  }

  /// Down to two neighbouring multiples of `unit`.
  [[nodiscard]] Bracket narrowed(Bracket bracket, std::int64_t unit) const {
    while (bracket.high.parts - bracket.low.parts > unit) {
      const Shot middle = at((bracket.low.parts / unit + bracket.high.parts / unit) / 2 * unit);
      if (middle.excess * bracket.low.excess <= 0) {
        bracket.high = middle;
      } else {
        bracket.low = middle;
      }
    }
    return bracket;
  }

  /// Six decimals, unless more come closer.
  [[nodiscard]] double monotone() const {
    const Shot empty = at(0);
    if (empty.excess == 0) return 0;
    if (empty.excess > 0) refuse_share();
    const Shot full = at(fill_parts);
    if (full.excess < 0) refuse_share();
    const Bracket coarse = narrowed({empty, full}, millionth);
    if (std::abs(coarse.closer().excess) <= 0.5) return coarse.closer().fill();
    const Shot fine = narrowed(coarse, 1).closer();
    return (std::abs(fine.excess) < std::abs(coarse.closer().excess) ? fine : coarse.closer()).fill();
  }

  /// Caves lie on the last rise. Before it, walls come of a sparse limit or of births among few neighbours, and those
  /// make patterns that owe little to the noise.
  [[nodiscard]] double any() const {
    constexpr std::int64_t stride = fill_parts / 40;
    std::optional<Bracket> falling;
    Shot high = at(fill_parts);
    while (high.parts > 0) {
      const Shot low = at(high.parts - stride);
      if (low.excess < 0 && high.excess >= 0) return narrowed({low, high}, millionth).closer().fill();
      if (low.excess > 0 && high.excess <= 0) falling = {low, high};
      high = low;
    }
    if (high.excess == 0) return 0;
    if (!falling) refuse_share();
    return narrowed(*falling, millionth).closer().fill();
  }

  [[noreturn]] void refuse_share() const {
    refuse(
        "`wall_share`: no fill gives {:g} with this rule and these steps; doline sweep shows which shares it can give",
        wanted / static_cast<double>(recipe.size.cells()));
  }
};

}  // namespace

double fill_for_wall_share(Recipe recipe, double share, const Context& context) {
  const bool monotone = is_monotone(recipe.stages);
  const bool sampled = recipe.window || recipe.size.cells() > std::int64_t{1} << (monotone ? 32 : 22);
  if (sampled) {
    recipe.size = recipe.size.is_3d() ? Extent{160, 160, 160} : Extent{2048, 2048};
    recipe.edge = Edge::wrap;
    recipe.window.reset();
  }
  const FillSearch search{recipe, share * static_cast<double>(recipe.size.cells()), context};
  return monotone && !sampled ? search.monotone() : search.any();
}

std::vector<Interval> interesting_fills(Recipe recipe, const Context& context) {
  const Rule rule = recipe.stages[0].rule;
  const std::int64_t longest = recipe.size.is_3d() ? 48 : 256;
  const Extent sample_size{longest, longest, recipe.size.is_3d() ? longest : 0};
  const Extent clipped{std::min(recipe.size.width, longest), std::min(recipe.size.height, longest),
                       std::min(recipe.size.depth, longest)};
  const bool endless = recipe.window || clipped == sample_size;
  recipe = {.size = endless ? sample_size : clipped,
            .stages = stages_between(recipe, 0, std::min<std::int64_t>(recipe.total_steps(), 100)),
            .edge = endless ? Edge::wrap : recipe.edge,
            .seed = endless ? 0 : recipe.seed};
  if (recipe.stages.empty()) recipe.stages = {{rule, 0}};
  const std::int64_t cells = recipe.size.cells();
  const std::int64_t samples = std::clamp<std::int64_t>(sample_size.cells() / cells, 1, 32);

  // A small cave is often all wall or all floor where the mean is in the band. Such a fill ends an interval.
  const bool small = cells < 4096;
  std::vector<std::vector<CurvePoint>> stretches(1);
  for (int percent = 0; percent <= 100; ++percent) {
    std::int64_t walls = 0;
    std::int64_t blank = 0;
    Recipe sample = recipe;
    for (std::int64_t i = 0; i < samples; ++i, ++sample.seed) {
      const std::int64_t own = walls_at(sample, percent / 100.0, context);
      walls += own;
      if (own == 0 || own == cells) blank += i == 0 ? samples : 1;  // The first is the user's own.
    }
    if (small && 16 * blank >= samples) {
      stretches.emplace_back();
    } else {
      stretches.back().push_back(
          {percent / 100.0, {static_cast<double>(walls) / static_cast<double>(samples * cells)}});
    }
  }
  std::vector<Interval> intervals;
  for (const std::vector<CurvePoint>& points : stretches) {
    if (!points.empty()) std::ranges::copy(find_intervals(points, {}, samples), std::back_inserter(intervals));
  }
  return intervals;
}

}  // namespace doline
